// Replays the board's draw list on a canvas. It knows nothing of the games.
// The syntax is kept old, because playout servers embed old browsers.
"use strict";

const RETRY_MS = 500;
const SILENT_MS = 5000;
const MOST_WAITING = 3; // frames, to even out their arrival
const HEADER_BYTES = 12; // a sprite's id, left and top, then its PNG
const context = document.querySelector("canvas").getContext("2d");
const counts = { received: 0, drawn: 0 }; // frames, for anyone measuring

function draw(frame, sprites) {
  context.setTransform(1, 0, 0, 1, 0, 0);
  context.clearRect(0, 0, 1920, 1080);
  for (const [id, x, y, wide, tall, turn, opacity] of frame) {
    const sprite = sprites.get(id);
    const cos = Math.cos((turn * Math.PI) / 180);
    const sin = Math.sin((turn * Math.PI) / 180);
    context.globalAlpha = opacity;
    context.setTransform(cos * wide, sin * wide, -sin * tall, cos * tall, x, y);
    context.drawImage(sprite.image, sprite.left, sprite.top);
  }
  counts.drawn += 1;
}

// The canvas is touched only when a whole frame is ready, so it holds its picture while the board is away.
function connect() {
  const socket = new WebSocket(location.origin.replace("http", "ws") + "/frames" + location.search);
  const sprites = new Map();
  let waiting = []; // frames, oldest first
  let asked = false;
  let watchdog = setTimeout(retry, SILENT_MS);

  function isReady(frame) {
    return frame.every((item) => sprites.has(item[0]) && sprites.get(item[0]).image);
  }

  // One frame at each of the browser's own. Of two that were drawn between them, the first would never be seen.
  function drawNext() {
    asked = false;
    const next = waiting.findIndex(isReady);
    if (next < 0) return;
    draw(waiting.splice(0, next + 1).pop(), sprites);
    askToDraw();
  }

  function askToDraw() {
    if (asked || !waiting.length) return;
    asked = true;
    requestAnimationFrame(drawNext);
  }

  function forget(id) {
    const sprite = sprites.get(id);
    if (sprite && sprite.image) sprite.image.close();
    sprites.delete(id);
  }

  function retry() {
    if (!socket.onmessage) return; // several sprites can fail at once
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    waiting = [];
    socket.close();
    Array.from(sprites.keys()).forEach(forget);
    setTimeout(connect, RETRY_MS);
  }

  socket.binaryType = "arraybuffer";
  socket.onclose = retry;
  socket.onmessage = (event) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENT_MS);
    if (typeof event.data === "string") {
      const message = JSON.parse(event.data);
      (message.forget || []).forEach(forget);
      if (message.ground) document.documentElement.style.background = message.ground;
      if (message.frame) {
        waiting = waiting.concat([message.frame]).slice(-MOST_WAITING);
        counts.received += 1;
        askToDraw();
      }
      return;
    }
    const header = new DataView(event.data);
    const sprite = { left: header.getInt32(4), top: header.getInt32(8), image: null };
    sprites.set(header.getInt32(0), sprite);
    createImageBitmap(new Blob([event.data.slice(HEADER_BYTES)], { type: "image/png" })).then((image) => {
      sprite.image = image;
      askToDraw();
    }, retry);
  };
}

connect();
