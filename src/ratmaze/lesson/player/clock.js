// Moves the position on while the page plays.

const PAUSE_AT_ROUTE = 1200; // milliseconds, so that a route can be seen before the search moves on
const FASTEST_WITH_PAUSES = 64; // steps a second

export class Clock {
  playing = false;

  // The `player` has a `position`, a `speed`, a `nextFind` and a way to `seek`.
  constructor(player) {
    this.player = player;
  }

  start() {
    Object.assign(this, { playing: true, owed: 1, then: null, pausedUntil: 0 }); // `owed` steps are due and not yet shown
    this.frame = requestAnimationFrame((now) => this.tick(now));
  }

  stop() {
    this.playing = false;
    cancelAnimationFrame(this.frame);
  }

  tick(now) {
    this.frame = requestAnimationFrame((next) => this.tick(next));
    const seconds = Math.min(now - (this.then ?? now), 250) / 1000; // a hidden tab does not run on
    this.then = now;
    if (now < this.pausedUntil) return;
    const { position, speed, nextFind } = this.player;
    this.owed += seconds * speed;
    if (this.owed < 1) return;
    const due = position + Math.floor(this.owed);
    const pauses = due >= nextFind && speed <= FASTEST_WITH_PAUSES;
    if (pauses) this.pausedUntil = now + PAUSE_AT_ROUTE;
    this.owed %= 1;
    this.player.seek(pauses ? nextFind : due);
  }
}
