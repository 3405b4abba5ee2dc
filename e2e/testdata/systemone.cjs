// Asks the broker at argv[2] with the client argv[3], and prints what the client made of it.
const [url, name] = process.argv.slice(2);
const library = require(name);

const request = {
  model: "jev-latest",
  state: { command: "make clean", log: "a long line\n".repeat(200) },
  questions: {
    wipes: { type: "noul", instructions: "Does `command` delete files?" },
    kind: { type: "choice", instructions: "What sort is it?", criteria: { build: "Build tooling", other: null } },
    reach: { type: "score", instructions: "How far does it reach?", criteria: ["a file", "the project", "the machine"] },
  },
};

let encoding;
const observed = (address, init) => {
  encoding ??= new Headers(init.headers).get("content-encoding") ?? "plain";
  return fetch(address, init);
};

async function ask() {
  if (name === "ollama") {
    const client = new library.Ollama({ host: `${url}/api`, fetch: observed });
    const refusal = await client.systemone(request).catch((error) => `${error.status_code} ${error.message}`);
    return { refusal, ...(await client.systemone(request)) };
  }
  const client = new library.TypeSafeClient({ apiKey: "the-clients-own", baseURL: `${url}/paid`, fetch: observed });
  const { data, requestId } = await client.systemOne(request).withResponse();
  return { ...data, requestId, models: await client.models.list() };
}

ask().then((seen) => console.log(JSON.stringify({ ...seen, encoding, hasZstd: "zstdCompress" in require("node:zlib") })));
