// Takes the board's frames, and has each drawn in its turn. It knows nothing of the games.
// ui/outputs/browser/pages.py describes the messages.
// The syntax is kept old, because playout servers embed old browsers.
"use strict";

const RETRY_MS = 500;
const SILENT_MS = 5000;
const MAX_WAITING_FRAMES = 3; // A short queue of frames evens out their arrival.
const HEADER_BYTES = 12; // A sprite's message has its id, left and top, and then its PNG.
const STALLED_MS = 300; // With no new frame for so long, the videos stop on the last one.
const counts = { received: 0, drawn: 0 }; // Frames, so that dropped ones can be measured from the browser's tools.

// The page is touched only when a whole frame is ready, so it holds its picture while the board is away.
function connect() {
  const socket = new WebSocket(location.origin.replace("http", "ws") + "/frames" + location.search);
  const sprites = new Map();
  let waiting = []; // frames, oldest first
  let drawRequested = false;
  let shown = null; // the frame that is on the page
  let stallTimer = null; // It is null while no frames are coming.
  let watchdog = setTimeout(retry, SILENT_MS);

  function isReady(frame) {
    const hasImage = (id) => sprites.has(id) && sprites.get(id).image;
    return frame.rows.every((row) => (pictureOf(row) ? hasImage(pictureOf(row).still) : isVideo(row) || hasImage(row[0])));
  }

  // Draws one frame each time the browser refreshes. If two were drawn in one refresh, the first would never be seen.
  function drawNext() {
    drawRequested = false;
    const next = waiting.findIndex(isReady);
    if (next < 0) return;
    const frame = waiting[next];
    waiting = waiting.slice(next + 1); // Earlier frames, whose sprites are still being decoded, are dropped.
    shown = frame;
    steerVideos(frame, false);
    draw(frame, sprites);
    counts.drawn += 1;
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => {
      stallTimer = null;
      settleVideos();
    }, STALLED_MS);
    requestDraw();
  }

  // While no frames are coming, this brings the videos to the frame that is shown, and draws it again.
  function settleVideos() {
    if (stallTimer !== null || !shown) return;
    steerVideos(shown, true);
    const isSeeking = Array.from(videos.values()).some((video) => video.element.seeking);
    if (shown.rows.some(isVideo) && !isSeeking && isReady(shown)) draw(shown, sprites);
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
    shown = null;
    videos.forEach((video) => video.element.pause());
    socket.close();
    Array.from(sprites.keys()).forEach(forget);
    setTimeout(connect, RETRY_MS);
  }

  function receiveJson(message) {
    (message.forget || []).forEach(forget);
    if (message.ground) document.documentElement.style.background = message.ground;
    if (message.videos) setVideos(message.videos, settleVideos);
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
