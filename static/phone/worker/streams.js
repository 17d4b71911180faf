// Makes a live stream of a reply that holds one event, by asking again after each stored change.
import { ask, changes } from "./engine.js";

const decoder = new TextDecoder();

export let retired = false;

// Ends every stream, and any that is opened again before the next worker has taken over.
export function endStreams() {
  retired = true;
  changes.dispatchEvent(new Event("retired"));
}

export function streamOf(request, first) {
  const ended = new AbortController();
  return new ReadableStream({
    start(stream) {
      let last = first.body;
      stream.enqueue(last.slice());
      const end = () => ended.abort(stream.close());
      if (retired) return end();
      const follow = async () => {
        const reply = await ask(request).catch(() => null);
        if (ended.signal.aborted) return;
        // Its key has been replaced, or its table deleted.
        if (reply?.status !== 200) return end();
        if (decoder.decode(reply.body) !== decoder.decode(last)) stream.enqueue((last = reply.body).slice());
      };
      changes.addEventListener("stored", follow, { signal: ended.signal });
      changes.addEventListener("retired", end, { signal: ended.signal });
    },
    cancel: () => ended.abort(),
  });
}
