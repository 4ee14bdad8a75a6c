import { useState } from "react";
import type { AttachmentInfo } from "@/lib/attachments/get-attachments";
import { formatSize } from "@/lib/text/format-size";

/** A file that is on the server and waits for its post. */
export type DraftFile = Pick<AttachmentInfo, "id" | "name" | "size" | "private" | "secrets">;

export interface Upload {
  key: number;
  name: string;
  /** From 0 to 1. */
  progress: number;
  error: string | null;
  dismiss(): void;
}

export interface Attaching {
  files: DraftFile[];
  uploads: Upload[];
  isBusy: boolean;
  maxBytes: number;
  /** Resolves to whether the file arrived. */
  upload(file: File): Promise<boolean>;
  setPrivate(id: number, isPrivate: boolean): void;
  remove(id: number): void;
}

/** XMLHttpRequest, since fetch reports no upload progress. */
function send(request: XMLHttpRequest, file: File, onProgress: (share: number) => void): Promise<AttachmentInfo> {
  return new Promise((resolve, reject) => {
    request.open("POST", `/api/v1/attachments?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 201) resolve(request.response);
      else
        reject(
          new Error(
            request.response?.error?.message ??
              "The upload broke off. Attach the file again; a folder needs packing first.",
          ),
        );
    };
    request.send(file);
  });
}

let lastKey = 0;

export function useUploads(
  files: DraftFile[],
  changeFiles: (change: (files: DraftFile[]) => DraftFile[]) => void,
  maxBytes: number,
): Attaching {
  const [uploads, setUploads] = useState<Upload[]>([]);

  async function upload(file: File): Promise<boolean> {
    const key = ++lastKey;
    const request = new XMLHttpRequest();
    const show = (change: Partial<Upload>): void =>
      setUploads((all) => all.map((known) => (known.key === key ? { ...known, ...change } : known)));
    function dismiss(): void {
      request.abort();
      setUploads((all) => all.filter((known) => known.key !== key));
    }
    setUploads((all) => [...all, { key, name: file.name, progress: 0, error: null, dismiss }]);
    try {
      if (file.size > maxBytes) {
        throw new Error(
          `It is ${formatSize(file.size)}, over the limit of ${formatSize(maxBytes)}. Compress or reduce it.`,
        );
      }
      const {
        id,
        name,
        size,
        private: isPrivate,
        secrets,
      } = await send(request, file, (progress) => show({ progress }));
      changeFiles((all) => [...all, { id, name, size, private: isPrivate, secrets }]);
      dismiss();
      return true;
    } catch (error) {
      show({ error: (error as Error).message });
      return false;
    }
  }

  return {
    files,
    uploads,
    maxBytes,
    isBusy: uploads.some(({ error }) => error === null),
    upload,
    setPrivate: (id, isPrivate) =>
      changeFiles((all) => all.map((file) => (file.id === id ? { ...file, private: isPrivate } : file))),
    remove(id) {
      changeFiles((all) => all.filter((file) => file.id !== id));
      // If this fails, the server's clean-up of abandoned files gets it.
      fetch(`/api/v1/attachments/${id}`, { method: "DELETE" }).catch(() => {});
    },
  };
}

export function filesToSubmit(files: DraftFile[]): { id: number; private: boolean }[] {
  return files.map((file) => ({ id: file.id, private: file.private }));
}
