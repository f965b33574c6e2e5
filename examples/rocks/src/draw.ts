/** Draws the game so that it fills a canvas of any size. */
import { type Body, HEIGHT, type Rocks, WIDTH } from "./rocks.ts";

type Corner = [x: number, y: number];

const STARS = Array.from({ length: 60 }, (_, n): Corner => [(n * n * 37 + 11) % WIDTH, (n * 97 + 23) % HEIGHT]);

export function draw(pen: CanvasRenderingContext2D, { ship, rocks, shots, score, lives, isOver }: Rocks): void {
  function shape(body: Body, stroke: string, fill: string, ...corners: Corner[]): void {
    pen.save();
    pen.translate(body.x, body.y);
    pen.rotate(body.angle);
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x, y);
    pen.closePath();
    pen.strokeStyle = stroke;
    pen.fillStyle = fill;
    pen.fill();
    pen.stroke();
    pen.restore();
  }
  function write(text: string, align: CanvasTextAlign, size: number, x: number, y: number): void {
    pen.fillStyle = "#e8eefc";
    pen.font = `${size}px system-ui, sans-serif`;
    pen.textAlign = align;
    pen.fillText(text, x, y);
  }

  pen.setTransform(pen.canvas.width / WIDTH, 0, 0, pen.canvas.height / HEIGHT, 0, 0);
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  pen.fillStyle = "#0d1328";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = "#4a5884";
  for (const [x, y] of STARS) pen.fillRect(x, y, 1, 1);

  for (const rock of rocks) {
    const corners = rock.outline.map((reach, n): Corner => {
      const angle = (2 * Math.PI * n) / rock.outline.length;
      return [Math.cos(angle) * reach * rock.radius, Math.sin(angle) * reach * rock.radius];
    });
    shape(rock, "#b9a9d9", "#2b2748", ...corners);
  }
  for (const shot of shots) shape(shot, "#ffd76a", "#ffd76a", [1, 0], [0, 1], [-1, 0], [0, -1]);
  if (ship.isThrusting) shape(ship, "#ff9450", "#ffd76a", [-6, 3], [-15, 0], [-6, -3]);
  if (lives > 0)
    shape(ship, "#6fe3d2", ship.shieldSeconds > 0 ? "#6fe3d2" : "#123c48", [11, 0], [-8, 7], [-4, 0], [-8, -7]);

  write("▲".repeat(lives), "right", 14, WIDTH - 10, 42);
  write(String(score), "right", 16, WIDTH - 10, 22);
  if (isOver) write(lives > 0 ? "All clear" : "Game over", "center", 32, WIDTH / 2, HEIGHT / 3);
}
