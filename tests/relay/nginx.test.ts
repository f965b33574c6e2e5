/** The nginx config of docs/relay.md, with only its addresses and paths changed. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, useProjects } from "../support/project.ts";
import { freePort, useSockets } from "./sockets.ts";

const ROOMS = 20;
const NGINX = Bun.which("nginx", { PATH: `${process.env.PATH}:/usr/sbin` });

const { serveRelay, spawn, until } = useSockets();
const project = useProjects()({
  "players.ts": `
    import { joinRoom } from "ticktape/net";
    import tag from ${JSON.stringify(join(ROOT, "tests/support/tag.ts"))};
    const joining = Array.from({ length: ${2 * ROOMS} }, (_, n) => joinRoom(tag, { url: process.argv[2], room: "é " + (n >> 1) }));
    const matches = await Promise.all(joining);
    for (const match of matches) match.act({ type: "press", name: "jump" });
    while (matches.some(({ confirmed }) => confirmed.events("jump").length < 2)) {
      for (const match of matches) match.update();
      await Bun.sleep(16);
    }
    process.exit();`,
});

test.skipIf(!process.env.CI && !(NGINX && Bun.which("openssl")))(
  "the documented config serves TLS, and sends both players of each room to the same of two relays",
  async () => {
    const relays = [serveRelay(), serveRelay()];
    const port = freePort();
    const certify = `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=play.example
      -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
    expect(await spawn(certify.split(/\s+/), { cwd: project.dir }).exited).toBe(0);
    const [, documented] = /```nginx\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/relay.md"), "utf8"));
    const site = documented
      .replace(/127\.0\.0\.1:842([67])/g, (_, digit) => new URL(relays[digit - 6].url).host)
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replaceAll("/etc/ssl/play.example", project.dir);
    expect(site.match(/(listen|server) 127\.0\.0\.1:/g)).toHaveLength(3);
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
    project.write(
      "nginx.conf",
      `daemon off; pid nginx.pid; events {} http { access_log off; ${folders.join(" ")} ${site} }`,
    );
    const nginx = spawn([NGINX, "-p", project.dir, "-c", "nginx.conf", "-e", "stderr"], { stderr: "inherit" });
    await until(() => nginx.exitCode !== null || project.has("nginx.pid"));

    const players = spawn([process.execPath, "players.ts", `wss://127.0.0.1:${port}`], {
      cwd: project.dir,
      env: { ...project.env, NODE_EXTRA_CA_CERTS: project.path("fullchain.pem") },
    });
    expect([await players.stderr.text(), await players.exited]).toEqual(["", 0]);
    // The players' seats are kept, and so their rooms.
    const [first, second] = relays.map(({ relay }) => relay.rooms);
    expect([first + second, first > 0, second > 0]).toEqual([ROOMS, true, true]);
  },
);
