
// A match of Life is too large to store, so the page plays it again from its
// placements. A test holds this to the referee's engine.

const SIDE = 1024;
const WORDS = SIDE / 32; // in a row

class Colony {
  turn = 0;
  alive = new Int32Array(SIDE * WORDS);
  spare = new Int32Array(SIDE * WORDS);
  owners = new Uint8Array(SIDE * SIDE); // stale where no cell lives
  changed = new Uint8Array(SIDE); // the rows in which alive and spare may differ

  constructor(placements) {
    this.placements = placements;
  }

  advance() {
    const placed = this.placements[this.turn] ?? [];
    for (let i = 0; i < placed.length; i += 3) {
      const cell = placed[i + 1] * SIDE + placed[i];
      this.alive[cell >> 5] |= 1 << cell;
      this.owners[cell] = placed[i + 2];
      this.changed[placed[i + 1]] = 1;
    }
    if (this.turn++ === 0) return; // the first turn only seeds the board
    const stirred = this.changed;
    this.changed = new Uint8Array(SIDE);
    for (let y = 0; y < SIDE; y++) {
      if (stirred[(y - 1) & (SIDE - 1)] | stirred[y] | stirred[(y + 1) & (SIDE - 1)]) this.evolveRow(y);
    }
    [this.alive, this.spare] = [this.spare, this.alive];
  }

  // evolveRow counts the neighbours of 32 cells at once. Each column of three cells is
  // summed into two bits, and three columns give a cell's count with itself included.
  evolveRow(y) {
    const { alive, spare } = this;
    const row = y * WORDS, below = ((y - 1) & (SIDE - 1)) * WORDS, above = ((y + 1) & (SIDE - 1)) * WORDS;
    let lowBefore = 0, highBefore = 0, low = 0, high = 0;
    for (let word = -2; word < WORDS; word++) {
      const ahead = (word + 1) & (WORDS - 1);
      const a = alive[below + ahead], b = alive[row + ahead], c = alive[above + ahead];
      const lowAfter = a ^ b ^ c, highAfter = (a & b) | (c & (a ^ b));
      if (word >= 0) {
        const lowWest = (low << 1) | (lowBefore >>> 31), lowEast = (low >>> 1) | (lowAfter << 31);
        const highWest = (high << 1) | (highBefore >>> 31), highEast = (high >>> 1) | (highAfter << 31);
        const ones = lowWest ^ low ^ lowEast, carry = (lowWest & low) | (lowEast & (lowWest ^ low));
        const twos = highWest ^ high ^ highEast, fours = (highWest & high) | (highEast & (highWest ^ high));
        const three = ones & (twos ^ carry) & ~fours;
        const four = ~ones & ~(twos ^ carry) & (fours ^ (twos & carry));
        const self = alive[row + word];
        spare[row + word] = three | (four & self);
        if (spare[row + word] !== self) this.changed[y] = 1;
        for (let born = three & ~self; born !== 0; born &= born - 1) this.inherit(word * 32 + 31 - Math.clz32(born & -born), y);
      }
      lowBefore = low;
      highBefore = high;
      low = lowAfter;
      high = highAfter;
    }
  }

  // inherit gives a newborn to its second parent, unless the other two agree.
  inherit(x, y) {
    let parents = 0; // four bits each
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const cell = ((y + dy) & (SIDE - 1)) * SIDE + ((x + dx) & (SIDE - 1));
        if ((this.alive[cell >> 5] >> cell) & 1) parents = (parents << 4) | this.owners[cell];
      }
    }
    const first = parents >> 8, second = (parents >> 4) & 15, third = parents & 15;
    this.owners[y * SIDE + x] = first === third ? first : second;
  }

  eachCell(visit) {
    for (let word = 0; word < this.alive.length; word++) {
      for (let cells = this.alive[word]; cells !== 0; cells &= cells - 1) visit(word * 32 + 31 - Math.clz32(cells & -cells));
    }
  }

  save() {
    const owners = [];
    this.eachCell((cell) => owners.push(this.owners[cell]));
    return { turn: this.turn, alive: this.alive.slice(), owners: Uint8Array.from(owners) };
  }

  load(saved) {
    let next = 0;
    this.turn = saved.turn;
    this.alive.set(saved.alive);
    this.changed.fill(1);
    this.eachCell((cell) => (this.owners[cell] = saved.owners[next++]));
  }
}

// Life shows any turn. It plays ahead in the background and keeps positions on the way.
class Life {
  picture = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  pixels = new ImageData(SIDE, SIDE);

  constructor(placements, turns, progressed) {
    this.shown = new Colony(placements);
    this.scout = new Colony(placements);
    this.spacing = Math.max(16, Math.ceil(turns / 128));
    this.saved = [this.scout.save()];
    // A timer would be slowed down in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      for (const until = performance.now() + 25; this.scout.turn < turns && performance.now() < until; ) {
        this.scout.advance();
        if (this.scout.turn % this.spacing === 0) this.saved.push(this.scout.save());
      }
      progressed();
      if (this.scout.turn < turns) port2.postMessage(null);
    };
    port2.postMessage(null);
  }

  // seek reports whether the turn can be shown yet.
  seek(turn) {
    if (turn > this.scout.turn) return false;
    const nearest = this.saved[Math.floor(turn / this.spacing)];
    if (this.shown.turn > turn || this.shown.turn < nearest.turn) this.shown.load(nearest);
    while (this.shown.turn < turn) this.shown.advance();
    return true;
  }

  // paint takes each seat's colour as #rrggbbaa.
  paint(colors) {
    const bytes = Uint8Array.from(colors.flatMap((color) => color.match(/\w\w/g).map((pair) => parseInt(pair, 16))));
    const inks = new Uint32Array(bytes.buffer), pixels = new Uint32Array(this.pixels.data.buffer).fill(0);
    const upsideDown = (SIDE - 1) * SIDE;
    this.shown.eachCell((cell) => (pixels[cell ^ upsideDown] = inks[this.shown.owners[cell]]));
    this.picture.getContext("2d").putImageData(this.pixels, 0, 0);
    return this.picture;
  }
}
