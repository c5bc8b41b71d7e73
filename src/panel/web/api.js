// The server's HTTP API, and the token that opens it.

const tokenKey = "token";
const refreshEvent = "refresh-requested";
const timeoutMs = 8000;

/** An error that the server itself sent, and not a proxy or the network. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error: string, code?: string, others?: string[]}} answer
   */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.code = answer.code;
    this.others = answer.others;
  }
}

/** What the server last said of itself, for every part of the page. */
export const latest = {
  /** @type {import("./types.js").Server | undefined} */
  server: undefined,
};

/** Has the page brought up to date at once, since an order has changed something. */
export function requestRefresh() {
  document.dispatchEvent(new Event(refreshEvent));
}

/** @param {() => void} listener */
export function onRefreshRequest(listener) {
  document.addEventListener(refreshEvent, listener);
}

/** @returns {boolean} */
export function isHost() {
  return latest.server?.you.role === "host";
}

/**
 * Keeps the token for as long as this tab is open.
 * @param {string} text The token, or a link that ends in it. Empty text forgets it.
 */
export function useToken(text) {
  sessionStorage.setItem(tokenKey, text.slice(text.lastIndexOf("#") + 1).replace(/[^\w-]/g, ""));
}

/** Moves a token out of the address bar, where a screenshot or a stream would show it. */
export function takeTokenFromAddress() {
  if (location.hash.length <= 1) return;
  useToken(location.hash);
  history.replaceState(null, "", location.pathname);
}

/** @returns {boolean} */
export function hasToken() {
  return Boolean(sessionStorage.getItem(tokenKey));
}

/**
 * @param {string} text
 * @returns {any} Null unless it is a JSON object.
 */
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}

/**
 * @param {Response} response One that did not come from our server.
 * @returns {string}
 */
function causeOfStrangeAnswer({ status, ok }) {
  if (status >= 502 && status <= 504) return `The proxy in front of the server cannot reach it (HTTP ${status}).`;
  const what = ok ? "a page of its own" : `HTTP ${status}`;
  return `Something between this browser and the server, such as a proxy, answered with ${what}.`;
}

/**
 * Throws a Refusal when the server refuses, and an Error with the cause when its answer does not arrive.
 * @param {string} name
 * @param {object} [order] Makes the call a POST.
 * @returns {Promise<any>}
 */
export async function call(name, order) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  const caveat = order ? " The order may have been carried out all the same." : "";
  let response, text;
  try {
    response = await fetch(`api/${name}`, {
      method: order ? "POST" : "GET",
      headers: { Authorization: `Bearer ${sessionStorage.getItem(tokenKey)}`, "Content-Type": "application/json" },
      body: order && JSON.stringify(order),
      signal: timeout.signal,
    });
    text = await response.text();
  } catch {
    throw new Error(`The server does not answer.${caveat}`);
  } finally {
    clearTimeout(timer);
  }
  const answer = parseObject(text);
  if (response.ok && answer) return answer;
  if (typeof answer?.error === "string") throw new Refusal(response.status, answer);
  throw new Error(causeOfStrangeAnswer(response) + caveat);
}
