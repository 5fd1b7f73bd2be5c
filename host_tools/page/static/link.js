// The socket to the server, which comes back by itself, and plain requests beside it.

const SILENCE_MS = 7000;
const RETRY_MS = 700;

// The latest of each part that the server pushes. `open` is whether they are current.
export const live = { open: false, hello: null, words: null, table: null, kept: null, panel: null };

let socket, timer, onNews;
let waiting = [];
let language = "";

export function connect(listener, code) {
  onNews = listener;
  reconnect(code);
}

export function reconnect(code = language) {
  language = code;
  hangUp();
  socket = new WebSocket(`ws://${location.host}${address("/live")}`);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = lose;
  timer = setTimeout(lose, SILENCE_MS);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  live.open = false;
  for (const resolve of waiting.splice(0)) resolve(unreachable());
}

function lose() {
  hangUp();
  onNews({ lost: true });
  timer = setTimeout(reconnect, RETRY_MS);
}

function hear({ reply, ...news }) {
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE_MS);
  if (reply) return waiting.shift()(reply);
  Object.assign(live, news, { open: true });
  onNews(news);
}

const unreachable = () => ({ error: live.words?.texts["page.server_lost"] ?? "" });

// Replies come in the order asked. Nothing is kept to be sent later, when it would be stale.
export function ask(what, fields) {
  if (!live.open) return Promise.resolve(unreachable());
  socket.send(JSON.stringify({ do: what, ...fields }));
  return track(new Promise((resolve) => waiting.push(resolve)));
}

const unanswered = new Set();

function track(reply) {
  unanswered.add(reply);
  return reply.finally(() => unanswered.delete(reply));
}

// Settles once all that has been asked so far has its reply.
export const answered = () => Promise.allSettled(unanswered);

export const position = () => ({ game: live.table.game, count: live.table.count });

export const canAct = () => live.open && live.hello.may_act && live.table.connection === "live";

export const address = (path, query) => `${path}?${new URLSearchParams({ language, ...query })}`;

export const request = (path, query, body) => track(send(path, query, body));

async function send(path, query, body) {
  try {
    const options = body === undefined ? {} : { method: "POST", body };
    const response = await fetch(address(path, query), options);
    return response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return unreachable();
  }
}
