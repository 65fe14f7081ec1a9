// Wakes the page every two seconds. A hidden tab's own timers may wait a minute, and a game would forget the page.
setInterval(() => postMessage(null), 2000);

export {};
