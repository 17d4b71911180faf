// Where the queue's writes are stored: one key each, so that two tabs never overwrite each other's.
// Another Scorekeeper may share this origin, and so this storage, under another prefix.
import { say } from "./words.js";

const { home } = document.body.dataset;
const PREFIX = `queue:${home}:`;
// Stands in for localStorage where the browser refuses it.
const inMemory = new Map();

function storedUnder(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix)).flatMap(([key, text]) => {
      try {
        return [[key, JSON.parse(text)]];
      } catch {
        return [];
      }
    });
  } catch {
    return [];
  }
}

export const Writes = {
  all: () => [...new Map([...storedUnder(PREFIX), ...inMemory]).values()].sort((one, other) => one.place - other.place),
  find: (id) => Writes.all().find((write) => write.id === id),

  // Places do not go by the clock, which can be set back.
  append(write) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    return Writes.put({ at: Date.now(), ...write, id, place: (Writes.all().at(-1)?.place ?? 0) + 1 });
  },

  put(write) {
    try {
      localStorage.setItem(PREFIX + write.id, JSON.stringify(write));
      inMemory.delete(PREFIX + write.id);
    } catch {
      inMemory.set(PREFIX + write.id, write);
    }
    return write;
  },

  remove({ id }) {
    inMemory.delete(PREFIX + id);
    try {
      localStorage.removeItem(PREFIX + id);
    } catch {}
  },
};

// What the pages of version 1 left waiting: a round for each game, and one other form.
function adopt(key, write) {
  Writes.append({ ...write, tried: true });
  if (!inMemory.size) localStorage.removeItem(key);
}

for (const [key, { at, body, said, from, held }] of storedUnder(`waiting:${home}t/`)) {
  // One that was refused must not slip in, so it gets a version that cannot match.
  adopt(key, { url: key.slice("waiting:".length), body: held ? `version=-1&${body}` : body, at, said, from });
}
for (const [key, { url, body, from }] of storedUnder(`unanswered:${home}`)) {
  if (key === `unanswered:${home}`) adopt(key, { url, body, from, said: say("earlierForm") });
}
