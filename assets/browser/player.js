// Replays the board's draw list on a canvas. It knows nothing of the games.
// ui/outputs/browser/pages.py describes the messages.
// The syntax is kept old, because playout servers embed old browsers.
"use strict";

const RETRY_MS = 500;
const SILENT_MS = 5000;
const MAX_WAITING_FRAMES = 3; // A short queue of frames evens out their arrival.
const HEADER_BYTES = 12; // A sprite's message has its id, left and top, and then its PNG.
const STALLED_MS = 300; // With no new frame for so long, the videos stop on the last one.
const IN_STEP_FRAMES = 1; // A video that is further out than this changes its speed,
const LOST_SECONDS = 0.5; // and one that is further out than this jumps.
const MAX_SPEED_CHANGE = 0.25;
const context = document.querySelector("canvas").getContext("2d");
const counts = { received: 0, drawn: 0 }; // Frames, so that dropped ones can be measured from the browser's tools.
const videos = new Map(); // by name
const scratches = [0, 1].map(() => document.createElement("canvas").getContext("2d"));

function isVideo(row) {
  return typeof row[0] === "string";
}

// Says how a moving picture fits its box. A video that fills the whole canvas has no such thing.
function pictureOf(row) {
  return row.length > 9 ? row[8] : null;
}

// Loads each video that is new, and lets go of each that has gone. `onNewPicture` is for one that has loaded or jumped.
function setVideos(described, onNewPicture) {
  videos.forEach((video, name) => {
    if (described[name] && described[name].address === video.address && !video.element.error) return;
    video.element.removeAttribute("src");
    video.element.load();
    videos.delete(name);
  });
  Object.keys(described).forEach((name) => {
    if (!videos.has(name)) {
      const element = document.createElement("video");
      Object.assign(element, { muted: true, preload: "auto", loop: described[name].loops, src: described[name].address });
      videos.set(name, Object.assign({ element, hasLoaded: false }, described[name]));
    }
    const video = videos.get(name);
    video.element.onloadeddata = video.element.onseeked = () => {
      video.hasLoaded = true;
      onNewPicture();
    };
  });
}

// The middle of the row's frame, and how far the video is behind that. A loop takes the shorter way round.
function timing(video, row) {
  const due = (row[row.length - 1] + 0.5) / video.fps;
  const length = video.frames / video.fps;
  const behind = due - video.element.currentTime;
  return { due, behind: video.loops ? behind - Math.round(behind / length) * length : behind };
}

// A video plays by the browser's clock, so it is steered towards the board's. One that is not shown waits at its start.
function steerVideos(frame, isStalled) {
  videos.forEach((video, name) => {
    const element = video.element;
    const row = frame.rows.find(([id]) => id === name);
    if (!video.hasLoaded || element.seeking) return;
    if (!row) {
      element.pause();
      if (element.currentTime > 0) element.currentTime = 0;
      return;
    }
    const { due, behind } = timing(video, row);
    if (Math.abs(behind) > (isStalled ? 0.1 / video.fps : LOST_SECONDS)) element.currentTime = due;
    const change = Math.max(-MAX_SPEED_CHANGE, Math.min(MAX_SPEED_CHANGE, Math.round(behind * 40) / 20));
    const speed = Math.abs(behind) * video.fps > IN_STEP_FRAMES ? 1 + change : 1;
    if (element.playbackRate !== speed) element.playbackRate = speed;
    if (isStalled) element.pause();
    else if (element.paused && !element.ended) element.play().catch(() => {}); // It fails only if it is paused again.
  });
}

// A video that is not ready is left out, and so is a sting that is far from its time. The game never waits for one.
function canDrawVideo(row) {
  const video = videos.get(row[0]);
  if (!video || !video.hasLoaded || video.element.error) return false;
  return video.loops || (!video.element.seeking && Math.abs(timing(video, row).behind) <= LOST_SECONDS);
}

function drawVideo(row, width, height) {
  const element = videos.get(row[0]).element;
  const zoom = Math.max(width / element.videoWidth, height / element.videoHeight);
  context.setTransform(zoom, 0, 0, zoom, width / 2, height / 2);
  context.drawImage(element, -element.videoWidth / 2, -element.videoHeight / 2);
}

function blankScratch(index, width, height) {
  const scratch = scratches[index];
  if (scratch.canvas.width < width) scratch.canvas.width = width;
  if (scratch.canvas.height < height) scratch.canvas.height = height;
  scratch.clearRect(0, 0, width + 2, height + 2); // Smoothing reads a little beyond the edge.
  return scratch;
}

// The start and length of each slice of one side, in the source and then in the target, as in nine_slices.py.
function slices(source, target, corner) {
  const edge = Math.max(0, Math.min(Math.round(corner), (Math.min(source, target) >> 1) - 1));
  const middle = [edge, source - 2 * edge, edge, target - 2 * edge];
  return edge ? [[0, edge, 0, edge], middle, [source - edge, edge, target - edge, edge]] : [middle];
}

// Draws a moving picture as pictures.py does: scaled or cropped, stretched between its corners, and then filled.
function drawPicture(row) {
  const element = videos.get(row[0]).element;
  const { decoded_size, crop, left, top, width, height, corner, colour, share } = pictureOf(row);
  const [across, down] = decoded_size;
  const zoom = Math.max(across / element.videoWidth, down / element.videoHeight);
  const [keptWidth, keptHeight] = crop ? [across / zoom, down / zoom] : [element.videoWidth, element.videoHeight];
  const [x, y] = [(element.videoWidth - keptWidth) / 2, (element.videoHeight - keptHeight) / 2];
  let scratch = blankScratch(0, across, down);
  scratch.imageSmoothingQuality = "high";
  scratch.drawImage(element, x, y, keptWidth, keptHeight, 0, 0, across, down);
  if (across !== width || down !== height) {
    const source = scratch.canvas;
    scratch = blankScratch(1, width, height);
    for (const [sx, sw, tx, tw] of slices(across, width, corner)) {
      for (const [sy, sh, ty, th] of slices(down, height, corner)) scratch.drawImage(source, sx, sy, sw, sh, tx, ty, tw, th);
    }
  }
  if (colour) {
    scratch.globalCompositeOperation = "source-atop";
    scratch.fillStyle = colour;
    scratch.fillRect(0, 0, width, height);
    scratch.globalCompositeOperation = "source-over";
  }
  const rows = Math.max(1, Math.round(height * share));
  context.drawImage(scratch.canvas, 0, 0, width, rows, left, top, width, rows);
}

function draw(frame, sprites) {
  const [width, height] = frame.size;
  if (context.canvas.width !== width) context.canvas.width = width;
  if (context.canvas.height !== height) context.canvas.height = height;
  context.setTransform(1, 0, 0, 1, 0, 0);
  context.clearRect(0, 0, width, height);
  for (const row of frame.rows) {
    const [id, x, y, scaleX, scaleY, degrees, opacity, shear] = row;
    context.globalAlpha = opacity;
    const picture = pictureOf(row);
    if (isVideo(row) && !picture) {
      if (canDrawVideo(row)) drawVideo(row, width, height);
      continue;
    }
    const cos = Math.cos((degrees * Math.PI) / 180);
    const sin = Math.sin((degrees * Math.PI) / 180);
    context.setTransform(cos * scaleX, sin * scaleX, cos * shear - sin * scaleY, sin * shear + cos * scaleY, x, y);
    if (picture && canDrawVideo(row)) {
      drawPicture(row);
    } else {
      const sprite = sprites.get(picture ? picture.still : id);
      context.drawImage(sprite.image, sprite.left, sprite.top);
    }
  }
}

// The canvas is touched only when a whole frame is ready, so it holds its picture while the board is away.
function connect() {
  const socket = new WebSocket(location.origin.replace("http", "ws") + "/frames" + location.search);
  const sprites = new Map();
  let waiting = []; // frames, oldest first
  let drawRequested = false;
  let shown = null; // the frame that is on the canvas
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
