// Replays the board's draw list on a canvas. It knows nothing of the games.
// ui/outputs/browser/server.py describes the messages.
// The syntax is kept old, because playout servers embed old browsers.
"use strict";

const RETRY_MS = 500;
const SILENT_MS = 5000;
const MAX_WAITING_FRAMES = 3; // A short queue of frames evens out their arrival.
const HEADER_BYTES = 12; // A sprite's message has its id, left and top, and then its PNG.
const context = document.querySelector("canvas").getContext("2d");
const counts = { received: 0, drawn: 0 }; // Frames, so that dropped ones can be measured from the browser's tools.

function draw(frame, sprites) {
  const [width, height] = frame.size;
  if (context.canvas.width !== width) context.canvas.width = width;
  if (context.canvas.height !== height) context.canvas.height = height;
  context.setTransform(1, 0, 0, 1, 0, 0);
  context.clearRect(0, 0, width, height);
  for (const [id, x, y, scaleX, scaleY, degrees, opacity, shear] of frame.rows) {
    const sprite = sprites.get(id);
    const cos = Math.cos((degrees * Math.PI) / 180);
    const sin = Math.sin((degrees * Math.PI) / 180);
    context.globalAlpha = opacity;
    context.setTransform(cos * scaleX, sin * scaleX, cos * shear - sin * scaleY, sin * shear + cos * scaleY, x, y);
    context.drawImage(sprite.image, sprite.left, sprite.top);
  }
  counts.drawn += 1;
}

// The canvas is touched only when a whole frame is ready, so it holds its picture while the board is away.
function connect() {
  const socket = new WebSocket(location.origin.replace("http", "ws") + "/frames" + location.search);
  const sprites = new Map();
  let waiting = []; // frames, oldest first
  let drawRequested = false;
  let watchdog = setTimeout(retry, SILENT_MS);

  function isReady(frame) {
    return frame.rows.every(([id]) => sprites.has(id) && sprites.get(id).image);
  }

  // Draws one frame each time the browser refreshes. If two were drawn in one refresh, the first would never be seen.
  function drawNext() {
    drawRequested = false;
    const next = waiting.findIndex(isReady);
    if (next < 0) return;
    const frame = waiting[next];
    waiting = waiting.slice(next + 1); // Earlier frames, whose sprites are still being decoded, are dropped.
    draw(frame, sprites);
    requestDraw();
  }

  function requestDraw() {
    if (drawRequested || !waiting.length) return;
    drawRequested = true;
    requestAnimationFrame(drawNext);
  }

  function forget(id) {
    const sprite = sprites.get(id);
    if (sprite && sprite.image) sprite.image.close();
    sprites.delete(id);
  }

  function retry() {
    if (!socket.onmessage) return; // We are reconnecting already. Several sprites can fail at once.
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    waiting = [];
    socket.close();
    Array.from(sprites.keys()).forEach(forget);
    setTimeout(connect, RETRY_MS);
  }

  function receiveJson(message) {
    (message.forget || []).forEach(forget);
    if (message.ground) document.documentElement.style.background = message.ground;
    if (message.frame) {
      waiting = waiting.concat([{ rows: message.frame, size: message.size }]).slice(-MAX_WAITING_FRAMES);
      counts.received += 1;
      requestDraw();
    }
  }

  function receiveSprite(bytes) {
    const header = new DataView(bytes);
    const sprite = { left: header.getInt32(4), top: header.getInt32(8), image: null };
    sprites.set(header.getInt32(0), sprite);
    const png = new Blob([bytes.slice(HEADER_BYTES)], { type: "image/png" });
    createImageBitmap(png).then((image) => {
      sprite.image = image;
      requestDraw();
    }, retry);
  }

  socket.binaryType = "arraybuffer";
  socket.onclose = retry;
  socket.onmessage = (event) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENT_MS);
    if (typeof event.data === "string") receiveJson(JSON.parse(event.data));
    else receiveSprite(event.data);
  };
}

connect();
