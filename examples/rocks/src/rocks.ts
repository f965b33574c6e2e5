/** Shoot every rock before you run out of ships. Space wraps at its edges. */
export const WIDTH = 480;
export const HEIGHT = 360;
const TURN = 2 * Math.PI;

export interface Controls {
  left: boolean;
  right: boolean;
  thrust: boolean;
  fire: boolean;
}

export class Body {
  x: number;
  y: number;
  radius: number;
  vx = 0;
  vy = 0;
  angle = 0;

  constructor({ x, y }: { x: number; y: number }, radius: number) {
    this.x = x;
    this.y = y;
    this.radius = radius;
  }

  push(angle: number, speed: number): void {
    this.vx += Math.cos(angle) * speed;
    this.vy += Math.sin(angle) * speed;
  }

  move(dt: number): void {
    this.x = (this.x + this.vx * dt + WIDTH) % WIDTH;
    this.y = (this.y + this.vy * dt + HEIGHT) % HEIGHT;
  }

  touches(other: Body): boolean {
    return Math.hypot(this.x - other.x, this.y - other.y) < this.radius + other.radius;
  }
}

class Rock extends Body {
  outline = Array.from({ length: 11 }, () => 0.8 + Math.random() * 0.35);
  spin = Math.random() * 2 - 1;

  constructor(at: { x: number; y: number }, radius: number) {
    super(at, radius);
    this.push(Math.random() * TURN, 60 - radius + Math.random() * 15);
  }

  override move(dt: number): void {
    super.move(dt);
    this.angle += this.spin * dt;
  }

  split(): Rock[] {
    return this.radius > 10 ? [new Rock(this, this.radius / 2), new Rock(this, this.radius / 2)] : [];
  }
}

class Shot extends Body {
  secondsLeft = 0.8;

  constructor(ship: Ship) {
    super(ship, 2);
    this.push(ship.angle, 320);
  }

  override move(dt: number): void {
    super.move(dt);
    this.secondsLeft -= dt;
  }
}

class Ship extends Body {
  shieldSeconds = 2;
  reloadSeconds = 0;
  isThrusting = false;

  constructor() {
    super({ x: WIDTH / 2, y: HEIGHT / 2 }, 8);
    this.angle = -TURN / 4;
  }

  fly(dt: number, { left, right, thrust }: Controls): void {
    this.angle += (Number(right) - Number(left)) * 4 * dt;
    this.isThrusting = thrust;
    if (thrust) this.push(this.angle, 220 * dt);
    this.vx *= Math.exp(-0.7 * dt);
    this.vy *= Math.exp(-0.7 * dt);
    this.shieldSeconds = Math.max(this.shieldSeconds - dt, 0);
    this.reloadSeconds = Math.max(this.reloadSeconds - dt, 0);
    this.move(dt);
  }
}

export class Rocks {
  ship = new Ship();
  rocks = Array.from({ length: 3 }, () => new Rock({ x: Math.random() * WIDTH, y: 40 }, 36));
  shots: Shot[] = [];
  score = 0;
  lives = 3;

  get isOver(): boolean {
    return this.lives === 0 || this.rocks.length === 0;
  }

  update(dt: number, controls: Controls): void {
    if (this.isOver) return;
    const { ship } = this;
    ship.fly(dt, controls);
    if (controls.fire && ship.reloadSeconds === 0) {
      this.shots.push(new Shot(ship));
      ship.reloadSeconds = 0.2;
    }
    for (const body of [...this.rocks, ...this.shots]) body.move(dt);

    this.rocks = this.rocks.flatMap((rock) => {
      const shot = this.shots.find((shot) => shot.secondsLeft > 0 && shot.touches(rock));
      if (!shot) return [rock];
      shot.secondsLeft = 0;
      this.score += 900 / rock.radius;
      return rock.split();
    });
    this.shots = this.shots.filter((shot) => shot.secondsLeft > 0);

    if (ship.shieldSeconds === 0 && this.rocks.some((rock) => rock.touches(ship))) {
      this.lives--;
      this.ship = new Ship();
    }
  }
}
