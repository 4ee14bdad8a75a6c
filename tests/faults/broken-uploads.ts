import { once } from "node:events";
import http from "node:http";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { MEBIBYTE } from "@/lib/limits";
import { beginUpload, NOTHING, remnants } from "./half-sent";
import { PATIENTLY, type Site } from "./site";
import { noise } from "./writers";

export function brokenUploadTests(site: Site): void {
  let issue: number;
  beforeAll(async () => {
    issue = (await site.ok("POST /issues", { title: "Files" })).number;
  });

  async function expectNoTrace(): Promise<void> {
    await expect.poll(() => remnants(site), PATIENTLY).toEqual(NOTHING);
    expect((await site.ok(`GET /issues/${issue}/attachments`)).items).toEqual([]);
  }

  test("whose client drops leaves nothing", async () => {
    (await beginUpload(site, issue, "dropped")).drop();
    await expectNoTrace();
  });

  test("that runs over the limit is refused, and leaves nothing", async () => {
    const upload = await beginUpload(site, issue, "oversized");
    expect((await upload.finish(noise("more", MEBIBYTE + 1))).status).toBe(413);
    await expectNoTrace();
  });

  test("does not hold up the next request on its connection", async () => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    onTestFinished(() => agent.destroy());
    const headers = { authorization: `Bearer ${site.token}`, "transfer-encoding": "chunked" };
    async function send(method: string, path: string, body?: Buffer): Promise<number> {
      const request = http.request(`${site.server.url}/api/v1${path}`, { method, agent, headers }).end(body);
      const [response] = await once(request, "response");
      return response.resume().statusCode;
    }
    expect(await send("POST", "/attachments?name=long", Buffer.alloc(6 * MEBIBYTE))).toBe(413);
    expect(await send("GET", "/me")).toBe(200);
  });

  test("whose issue is deleted meanwhile is refused, and leaves nothing", async () => {
    const { number } = await site.ok("POST /issues", { title: "Spam" });
    const upload = await beginUpload(site, number, "orphaned");
    await site.ok(`DELETE /issues/${number}`);
    expect((await upload.finish("end")).status).toBe(404);
    await expectNoTrace();
  });
}
