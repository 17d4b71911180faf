// Sends a picked file as its bytes. Given the file itself, WebKit has the service worker open it
// again by its path, from a process that may not, and the upload arrives empty.
const send = window.fetch.bind(window);

const holdsFile = (body) => body instanceof FormData && [...body.values()].some((value) => value instanceof File);

const quoted = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

// By hand, since WebKit cannot read back a Response that was made from a form with a file.
async function withBytes({ body, headers, ...options }) {
  const boundary = crypto.randomUUID();
  const parts = [...body].flatMap(([name, value]) => {
    const file = value instanceof File ? `; filename=${quoted(value.name)}` : "";
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n\r\n`, value, "\r\n"];
  });
  headers = new Headers(headers);
  headers.set("Content-Type", `multipart/form-data; boundary=${boundary}`);
  return { ...options, headers, body: await new Blob([...parts, `--${boundary}--\r\n`]).arrayBuffer() };
}

// In fetch's own place, so that it holds for whichever script sends the form.
window.fetch = async (address, options) => send(address, holdsFile(options?.body) ? await withBytes(options) : options);
