// The maze's record as it is now, and as it was, for undo and redo.

export class EditHistory {
  past = [];
  future = [];

  constructor(record, onChange) {
    Object.assign(this, { record, onChange });
  }

  // Edits in a row with the same `gesture` are undone together.
  edit(fields, gesture = Symbol()) {
    const record = { ...this.record, ...fields };
    if (JSON.stringify(record) === JSON.stringify(this.record)) return;
    if (gesture !== this.gesture) this.past.push(this.record);
    Object.assign(this, { record, gesture, future: [] });
    this.onChange();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.record);
    Object.assign(this, { record: from.pop(), gesture: null });
    this.onChange();
  }

  // The state to `restore` if later edits cannot be shown.
  snapshot() {
    return { record: this.record, past: [...this.past], future: [...this.future], gesture: null };
  }

  restore(snapshot) {
    Object.assign(this, structuredClone(snapshot));
  }
}
