import { expect, test } from "vitest";
import { allHosts, hostNamed } from "../src/hosts/index.js";
import { PROTOCOLS, protocolOf } from "../src/hosts/protocols.js";

test.for(allHosts())("the parts of $name are its own", (host) => {
  expect(hostNamed(host.name)).toBe(host);
  expect(PROTOCOLS[host.name]).toBe(host.protocol);
  expect(host.protocol.name).toBe(host.name);
});

const withCommandHooks = allHosts().filter(({ settings }) => settings.format.kind === "table");

test.for(withCommandHooks)("the payload that doctor sends as $name is read by that host", ({ protocol, settings }) => {
  const payload = settings.format.payload("ls", "/p");
  expect(protocolOf(payload)).toBe(protocol);
  expect(protocol.read(payload)).toMatchObject({ kind: "before", command: "ls", cwd: "/p" });
});
