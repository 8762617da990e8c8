// Loads the theme's videos, and keeps each in step with the board's frames.
"use strict";

const IN_STEP_FRAMES = 1; // A video that is further out than this changes its speed,
const LOST_SECONDS = 0.5; // and one that is further out than this jumps.
const MAX_SPEED_CHANGE = 0.25;
const STOPPING_MS = 300; // from when a video is paused until it is at rest
const videos = new Map(); // by name

function isVideo(row) {
  return typeof row[0] === "string";
}

// Says how a moving picture fits its box. A video that fills the whole canvas has no such thing.
function pictureOf(row) {
  return row.length > 9 ? row[8] : null;
}

// Loads each video that is new, and lets go of each that has gone. `onReady` is for one that has loaded, jumped
// or come to rest.
function setVideos(described, onReady) {
  videos.forEach((video, name) => {
    if (described[name] && described[name].address === video.address && !video.element.error) return;
    video.element.removeAttribute("src");
    video.element.load();
    video.element.remove();
    videos.delete(name);
  });
  Object.keys(described).forEach((name) => {
    if (!videos.has(name)) {
      const element = document.createElement("video");
      Object.assign(element, { muted: true, preload: "auto", loop: described[name].loops, src: described[name].address });
      videos.set(name, Object.assign({ element, hasLoaded: false, stopping: null }, described[name]));
    }
    const video = videos.get(name);
    video.element.onloadeddata = video.element.onseeked = () => {
      video.hasLoaded = true;
      onReady();
    };
    video.element.onpause = () => {
      clearTimeout(video.stopping);
      video.stopping = setTimeout(() => {
        video.stopping = null;
        onReady();
      }, STOPPING_MS);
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

// Pauses a video, and says whether it has come to rest. If it jumped before that, it could go on showing its old frame.
function stop(video) {
  const isAtRest = video.element.paused && !video.stopping;
  video.element.pause();
  return isAtRest;
}

// A video plays by the browser's clock, so it is steered towards the board's. One that is not shown waits at its start.
function steerVideos(frame, isStalled) {
  videos.forEach((video, name) => {
    const element = video.element;
    const row = frame.rows.find(([id]) => id === name);
    if (!video.hasLoaded || element.seeking) return;
    if ((isStalled || !row) && !stop(video)) return;
    if (!row) {
      if (element.currentTime > 0) element.currentTime = 0;
      return;
    }
    const { due, behind } = timing(video, row);
    if (Math.abs(behind) > (isStalled ? 0.1 / video.fps : LOST_SECONDS)) element.currentTime = due;
    const change = Math.max(-MAX_SPEED_CHANGE, Math.min(MAX_SPEED_CHANGE, Math.round(behind * 40) / 20));
    const speed = Math.abs(behind) * video.fps > IN_STEP_FRAMES ? 1 + change : 1;
    if (element.playbackRate !== speed) element.playbackRate = speed;
    // Playing fails only if the video is paused again.
    if (!isStalled && element.paused && !element.ended) element.play().catch(() => {});
  });
}

// A video that is not ready is left out, and so is a sting that is far from its time. The game never waits for one.
function canDrawVideo(row) {
  const video = videos.get(row[0]);
  if (!video || !video.hasLoaded || video.element.error) return false;
  return video.loops || (!video.element.seeking && Math.abs(timing(video, row).behind) <= LOST_SECONDS);
}
