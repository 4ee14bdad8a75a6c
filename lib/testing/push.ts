import { createHash } from "node:crypto";

/** GitHub's push event, with a commit for each message. */
export function pushOf(messages: string[], repository: object = {}, branch: string = "main"): object {
  const address = "https://github.com/Acme/Compiler";
  return {
    ref: `refs/heads/${branch}`,
    repository: {
      full_name: "Acme/Compiler",
      html_url: address,
      default_branch: "main",
      private: false,
      has_issues: true,
      ...repository,
    },
    commits: messages.map((message) => {
      const id = createHash("sha1").update(message).digest("hex");
      return { id, message, url: `${address}/commit/${id}`, author: { name: "Ada", username: "ada" } };
    }),
  };
}
