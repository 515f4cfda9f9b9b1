// Sees the requests of fetch and of node:http, which axios and supertest use.
'use strict';

const { types } = require('node:util');
const { wrap } = require('../wrap');
const { inStep } = require('./file');

/** @typedef {import('./step').Request} Request */

const maxBody = 8 << 10;

/** Browser drivers speak this protocol, and their actions are seen instead. */
const webDriver = /(^|\/)session(\/[\da-f-]{32,}|$)/;

/** @type {(url: string) => string} Leaves out the host, whose port often changes. */
const routeOf = (url) => url.replace(/^\w+:\/\/[^/]*/, '');

/**
 * Returns a function that takes the status of the response.
 * @param {() => Request} describe
 * @returns {(status: number | undefined) => void}
 */
function note(describe) {
  /** @type {ReturnType<typeof note>} */
  let answered = () => {};
  inStep((step) => {
    const request = describe();
    const route = routeOf(request.url ?? '');
    if (webDriver.test(route) && (!route.endsWith('session') || request.body?.includes('"capabilities"'))) return;
    const event = step.addRequest('http', request, [route, request.body]);
    answered = (status) => {
      request.status = status;
      if (event) event.status = String(status);
    };
  });
  return answered;
}

/** @param {unknown} body */
function textOf(body) {
  if (typeof body === 'string' || body instanceof URLSearchParams) return String(body).slice(0, maxBody);
  return types.isUint8Array(body) ? Buffer.from(body.subarray(0, maxBody)).toString() : undefined;
}

/**
 * @param {any} input
 * @param {RequestInit} [init]
 * @returns {Request}
 */
function describeFetch(input, init) {
  const body = init?.body ?? input?.body;
  /** @type {any} */
  const headers = init?.headers ?? input?.headers ?? {};
  const entries = Array.isArray(headers) || headers instanceof Headers ? [...headers] : Object.entries(headers);
  return {
    method: String(init?.method ?? input?.method ?? 'GET').toUpperCase(),
    url: String(input?.url ?? input),
    contentType: String(entries.find(([name]) => /^content-type$/i.test(name))?.[1] ?? ''),
    body: textOf(body),
    unread: Boolean(body) && textOf(body) === undefined,
  };
}

let isInstalled = false;

function install() {
  if (isInstalled) return;
  isInstalled = true;
  wrap(globalThis, 'fetch', async function (fetch, ...args) {
    const answered = note(() => describeFetch(args[0], args[1]));
    const response = await fetch.apply(this, args);
    answered(response?.status);
    return response;
  });

  const { prototype } = require('node:http').ClientRequest;
  /** @type {WeakMap<object, string>} */
  const bodies = new WeakMap();
  /** @type {WeakMap<object, ReturnType<typeof note>>} */
  const waiting = new WeakMap();
  /** @type {(request: object, chunk: unknown) => string} */
  const bodyWith = (request, chunk) => ((bodies.get(request) ?? '') + (textOf(chunk) ?? '')).slice(0, maxBody);
  wrap(prototype, 'write', function (write, ...args) {
    bodies.set(this, bodyWith(this, args[0]));
    return write.apply(this, args);
  });
  wrap(prototype, 'end', function (end, ...args) {
    if (!waiting.has(this)) {
      waiting.set(this, note(() => {
        const contentType = String(this.getHeader('content-type') ?? '');
        return { method: this.method, url: this.path, contentType, body: bodyWith(this, args[0]) };
      }));
    }
    return end.apply(this, args);
  });
  // A listener would change what happens to a response that nobody reads.
  wrap(prototype, 'emit', function (emit, ...args) {
    if (args[0] === 'response') waiting.get(this)?.(args[1]?.statusCode);
    return emit.apply(this, args);
  });
}

module.exports = { install, routeOf };
