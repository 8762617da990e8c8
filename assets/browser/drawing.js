// Shows one frame's draw list, as a stack of layers.
// A backdrop or a sting is its own video element, and each run of sprites between those is a canvas. The browser then
// converts a video's colours on another thread, in a tenth of the time that drawing it on a canvas takes on this one.
"use strict";

const OPACITY = 6; // its place in a row
const stage = document.querySelector("main");
const canvases = []; // from back to front, each with what was last drawn on it
const scratches = [0, 1].map(() => document.createElement("canvas").getContext("2d"));
const pacer = Object.assign(document.createElement("video"), { id: "pacer", muted: true, loop: true });
let stageSize = "";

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
function drawPicture(context, row) {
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

function drawSprites(context, rows, sprites) {
  for (const row of rows) {
    const [id, x, y, scaleX, scaleY, degrees, opacity, shear] = row;
    const picture = pictureOf(row);
    const cos = Math.cos((degrees * Math.PI) / 180);
    const sin = Math.sin((degrees * Math.PI) / 180);
    context.globalAlpha = opacity;
    context.setTransform(cos * scaleX, sin * scaleX, cos * shear - sin * scaleY, sin * shear + cos * scaleY, x, y);
    if (picture && canDrawVideo(row)) {
      drawPicture(context, row);
    } else {
      const sprite = sprites.get(picture ? picture.still : id);
      context.drawImage(sprite.image, sprite.left, sprite.top);
    }
  }
}

// Gives the canvas of that number, with these rows on it. One that has them already is left alone.
function canvasWith(number, rows, sprites, [width, height]) {
  if (!canvases[number]) canvases[number] = { context: document.createElement("canvas").getContext("2d") };
  const canvas = canvases[number];
  const context = canvas.context;
  const content = JSON.stringify([width, height, rows]);
  if (canvas.content === content && canvas.sprites === sprites && !rows.some(pictureOf)) return context.canvas;
  Object.assign(canvas, { content, sprites }); // Each connection numbers its sprites afresh.
  if (context.canvas.width !== width) context.canvas.width = width;
  if (context.canvas.height !== height) context.canvas.height = height;
  context.setTransform(1, 0, 0, 1, 0, 0);
  context.clearRect(0, 0, width, height);
  drawSprites(context, rows, sprites);
  return context.canvas;
}

// Makes the stage the largest box of the frame's shape that fits the page.
function shapeStage([width, height]) {
  if (stageSize === `${width}x${height}`) return;
  stageSize = `${width}x${height}`;
  Object.assign(stage.style, { maxWidth: `${(100 * width) / height}vh`, maxHeight: `${(100 * height) / width}vw` });
}

// Shows these elements from back to front, each at its opacity. The rest stay in place unseen, ready to come back.
function stack(opacities) {
  const elements = Array.from(opacities.keys());
  elements.filter((element) => !element.parentNode).forEach((element) => stage.appendChild(element));
  for (const element of Array.from(stage.children)) {
    element.style.opacity = opacities.get(element) || 0;
    if (opacities.has(element)) element.style.zIndex = elements.indexOf(element);
  }
}

// Chromium takes a page that shows two videos for a video call, and slows it to the frame rate of the faster one.
// So a third plays beside them: pacer.webm, which is 16 by 16 transparent pixels at 60 frames a second. To make it:
// ffmpeg -f lavfi -i color=black@0:size=16x16:rate=60,format=yuva420p -t 2 -c:v libvpx -auto-alt-ref 0 pacer.webm
function keepPace(videoCount) {
  if (videoCount > 0 && !pacer.src) document.body.appendChild(Object.assign(pacer, { src: "pacer.webm" }));
  if (videoCount < 2) pacer.pause();
  else if (pacer.paused) pacer.play().catch(() => {}); // It fails only if it is paused again.
}

function draw(frame, sprites) {
  const opacities = new Map(); // by element, from back to front
  let canvasCount = 0;
  let run = []; // the rows since the last video
  function endRun() {
    if (run.length) opacities.set(canvasWith(canvasCount++, run, sprites, frame.size), 1);
    run = [];
  }
  for (const row of frame.rows) {
    if (!isVideo(row) || pictureOf(row)) {
      run.push(row);
    } else if (canDrawVideo(row)) {
      endRun();
      opacities.set(videos.get(row[0]).element, row[OPACITY]);
    }
  }
  endRun();
  shapeStage(frame.size);
  stack(opacities);
  keepPace(opacities.size - canvasCount);
}
