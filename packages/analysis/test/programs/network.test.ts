import { curlRequests } from "@foreshell/analysis/internal";
import { describe, expect, test } from "vitest";
import { readingIn, said, shown } from "./said.js";

const holds = (command, expected) => expect(said(command)).toBe(expected);

describe("curl", () => {
  test.each([
    ["-sS -xlocalhost:8080 --no-location", "network"],
    ["-sodata.json", "network; write data.json"],
    ["-o -", "network"],
    ["-O", "network; write a.txt"],
    ["-OJ --output-dir d", "network; write d/*"],
    ["-o 'p#1'", "network; write …"],
    ["-o a --no-clobber --remove-on-error", "network; write a; write …; remove a"],
    ["-o a --output-dir d h/b --next -o c", "network; write d/a; write c"],
    ["-D h -c j --cacert c", "write h; write j; read c; network"],
    ["-d @a --json @b -H @c --data-raw @d -d e@f", "read a; read b; read c; network"],
    ['-d "$body"', "read …; network"],
    ["--data-urlencode n@a --data-urlencode n=b@c", "read a; network"],
    ["-F 'n=@a;type=x' -F 'n=<b' -F n=c --form-string n=@d", "read a; read b; network"],
    ["-F n=@a,b", "unknown; network"],
    ["-T a -b jar -b n=v -E c:pass", "read a; read jar; read c; network"],
    ["-T '{a,b}'", "read …; network"],
    ["--hsts a --capath d", "read a; write a; read inside d; network"],
    ["-n", "read /h/.netrc; network"],
    ["-w '%{http_code}'", "network"],
    ["-w '%output{a}'", "unknown; network"],
    ["-K c", "read c; unknown; network"],
    ["--url @list", "read list; unknown; network"],
  ])("%s", (words, expected) => holds(`curl ${words} https://h/a.txt?x=1`, expected));

  test.each([
    ["curl file:///etc/a", "read /etc/a"],
    ["curl file:///a%20b", "read …"],
    ["curl -T a file:///d/", "read a; write inside /d/"],
    ['curl -O "$url"', "network; read …; write *"],
    ['curl -O "https://h/$v/a.tgz"', "network; write a.tgz"],
  ])("%s", holds);

  test("each request has its own method, URLs and --fail", () => {
    const requests = curlRequests(readingIn("curl -fd a u --url v --next -I w -: -H --next -G -d a x").line);
    expect(requests.map(({ method, urls, fails }) => [method, urls.map(shown).join(), fails])).toEqual([
      ["POST", "u,v", true],
      ["HEAD", "w", false],
      ["GET", "x", false],
    ]);
  });
});

test.each([
  ["wget -qO- http://h/a", "network"],
  ["wget -O a https://h/b", "network; write a; write /h/.wget-hsts"],
  ["wget -nv -P d http://h/a", "network; write d/a; write d/a.[0-9]*"],
  ["wget -nc http://h/a", "network; write a"],
  ["wget 'http://h/a?b'", "network; write *"],
  ["wget --no-hsts -i l -o log", "read l; write log; network; write *"],
  ["wget -r -e robots=off http://h", "network; write inside .; remove inside ."],
  ["wget --spider -e x=y http://h", "network; unknown"],
  ["rsync a b", "read a; write b; write b/a"],
  ["rsync -a --delete s/ d/", "read all s/; write inside d/; make d/; attributes d/; remove inside d/"],
  ["rsync -a --del h:x/s d/", "network; write all d//s; make d/; remove inside d//s"],
  ["rsync -a s/ d", "read all s/; write d; write inside d; attributes d"],
  ["rsync -R x/a b d", "read x/a; read b; write d; write inside d; make d; attributes d; attributes d"],
  ["rsync -an --delete s/ d/", ""],
  ["rsync -r --remove-source-files s h:d", "network; read all s; remove all s"],
  ["rsync -e 'ssh -p 22 -i k -o BatchMode=yes' a h:", "network; read k; read a"],
  ["rsync -e 'ssh -o ProxyCommand=x' a h:", "network; unknown; read a"],
  ["rsync -f 'merge r' a h:", "network; unknown; read a"],
  ['rsync a "$to"', "network; read a; write ${to}; write ${to}/a"],
  ["scp -i k -P 22 a h:b", "read k; network; read a"],
  ["scp 'h:x/*.log' .", "network; write ./*"],
  ["scp -r h:a b", "network; write inside b; write b; write all b/a"],
  ["scp -o ProxyCommand=x a h:", "network; read a; unknown"],
  ["sftp -b c h", "read c; network; unknown"],
  ["http h.test a=@b c@d e=f@g", "read b; read d; network"],
  ["https -d h", "network; write *"],
  ["http --session s h", "network; unknown"],
  ["nc -lU s", "network; write s"],
  ["nc -e x h 1", "unknown; network"],
  ["dig -f l +short", "read l; network"],
  ["openssl rand -hex 8", ""],
  ["openssl dgst -sha256 -out b a", "write b; read a"],
  ["openssl enc -d -in a -out b -pass file:p", "read a; write b; read p"],
  ["openssl req -new -keyout k -out c", "write k; write c"],
  ["openssl req -new", "unknown"],
  ["openssl genrsa -out k 2048", "write k"],
  ["openssl rsa -in k -pubout", "read k"],
  ["openssl x509 -in c -noout -dates", "read c"],
  ["openssl s_client -connect h:1", "network"],
  ["openssl ca", "unknown"],
])("%s", holds);

test.each([
  ...["ping -c 1 h", "ping6 h", "nc -z h 1", "ncat h 1", "netcat h 1", "host -t a h", "nslookup -type=a h", "whois h"],
  "traceroute -n h",
])("%s only uses the network", (command) => holds(command, "network"));

test.each([
  ["curl u", undefined],
  ["curl -d a u", "mutation"],
  ["curl -G -d a u", undefined],
  ["curl -T a u", "mutation"],
  ["curl u --next -X delete u", "removal"],
  ['curl -X "$m" u', undefined],
  [`curl -d '{"query": "{a}"}' h/graphql`, undefined],
  [`echo '{"query": "mutation {a}"}' | curl -d @- h/graphql`, "mutation"],
  ["wget --post-data a u", "mutation"],
  ["wget --method DELETE u", "removal"],
  ["wget u", undefined],
  ["http h.test a=1", "mutation"],
  ["http h.test a==1 B:c", undefined],
  ["http DELETE h", "removal"],
  ["rsync a h:", "mutation"],
  ["rsync -n a h:", undefined],
  ["scp a h:", "mutation"],
  ["scp h:a .", undefined],
  ["ping h", "server"],
  ["ping -c 1 h", undefined],
  ["nc -l 1", "server"],
])("the step of %s", (command, step) => expect(readingIn(command).step).toBe(step));
