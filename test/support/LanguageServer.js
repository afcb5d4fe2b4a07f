import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout } from "./Project.js";

/** TypeScript's language server, asked as an editor asks it. */
export class LanguageServer {
  #waiting = new Map();
  #received = Buffer.alloc(0);
  #lastId = 0;

  constructor(folder) {
    this.folder = folder;
    this.process = spawn(join(checkout, "node_modules/.bin/tsc"), ["--lsp", "--stdio"], { cwd: folder });
    this.process.stdout.on("data", (bytes) => this.#read(bytes));
  }

  async start() {
    const capabilities = { textDocument: { hover: { contentFormat: ["markdown"] } } };
    await this.#ask("initialize", {
      processId: null,
      rootUri: pathToFileURL(this.folder).href,
      capabilities,
    });
    this.#send({ method: "initialized", params: {} });
  }

  /** The help at each "¦" of a file's text, without the signature. */
  async hovers(name, marked) {
    const uri = pathToFileURL(join(this.folder, name)).href;
    const textDocument = { uri, languageId: "typescript", version: 1, text: marked.replaceAll("¦", "") };
    this.#send({ method: "textDocument/didOpen", params: { textDocument } });
    const help = {};
    for (const [line, text] of marked.split("\n").entries()) {
      const position = { line, character: text.indexOf("¦") };
      if (position.character < 0) continue;
      const hover = await this.#ask("textDocument/hover", { textDocument: { uri }, position });
      help[text] = (hover?.contents.value ?? "").replace(/^```[\s\S]*?```/, "").trim();
    }
    return help;
  }

  stop() {
    this.process.stdin.end();
    this.process.kill();
  }

  #send(message) {
    const json = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.process.stdin.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
  }

  #ask(method, params) {
    this.#send({ id: ++this.#lastId, method, params });
    return new Promise((resolve) => this.#waiting.set(this.#lastId, resolve));
  }

  #read(bytes) {
    this.#received = Buffer.concat([this.#received, bytes]);
    for (;;) {
      const [header, length] =
        this.#received.toString("latin1", 0, 40).match(/^Content-Length: (\d+)\r\n\r\n/) ?? [];
      const end = header?.length + Number(length);
      if (!(this.#received.length >= end)) return;
      const { id, method, result } = JSON.parse(this.#received.subarray(header.length, end));
      this.#received = this.#received.subarray(end);
      if (!method) this.#waiting.get(id)(result);
      else if (id !== undefined) this.#send({ id, result: null });
    }
  }
}
