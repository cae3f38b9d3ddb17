/** @import { NewSession } from "../types.js" */
import { Refusal } from "../client/index.js";
import { bearer } from "../client/requests.js";
import { HERE } from "./saved.js";

const PATIENCE_MS = 300000;

/**
 * Makes a table of an export. It uses `XMLHttpRequest`, since `fetch` says nothing of how far an upload has come.
 * @param {File} file
 * @param {string | undefined} operatorKey
 * @param {(sent: number) => void} progress From 0 to 1.
 * @returns {Promise<NewSession>}
 */
export const importTable = (file, operatorKey, progress) =>
  new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout: PATIENCE_MS });
    request.open("POST", new URL("v1/sessions/import", HERE));
    if (operatorKey) request.setRequestHeader("authorization", bearer(operatorKey));
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 201 && response) resolve(response);
      else if (response?.code === "UNAUTHENTICATED") reject(new Refusal(response.code, response.detail));
      // The words for a bad file are left as they are: they say where in the file to look.
      else reject(new Error(response?.detail ?? "The file did not reach the server. Check your connection."));
    };
    progress(0);
    request.send(file);
  });
