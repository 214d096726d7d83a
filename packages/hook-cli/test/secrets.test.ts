import { expect, test } from "vitest";
import { entryMasker } from "../src/ledger/secrets/entries.js";
import { mask } from "../src/ledger/secrets/mask.js";

const BODY = "a1B2c3D4".repeat(5);

// What is masked stands between « and ».
test.for([
  ...["ghp_", "github_pat_", "glpat-", "xoxb-", "sk-", "sk-ant-", "sk_live_", "npm_", "AIza"].map(
    (prefix) => `tool «${prefix}${BODY}» x`,
  ),
  `tool «AKIA${"A1".repeat(8)}» «eyJ${BODY}.eyJ${BODY}.${BODY}»`,
  `echo '-----BEGIN RSA PRIVATE KEY-----\n«${BODY}\n»-----END RSA PRIVATE KEY-----' > key`,
  "git push https://me:«p@ss!word»@example.com/a.git main",
  "psql postgres://app:«hunter»@db:5432/app",
  "redis-cli -u redis://:«hunter»@db",
  `git clone https://«${BODY}»@example.com/a`,
  "`git push https://me:«hunt»…` hides its status",
  'curl -H "Authorization: Bearer «abc»" -H "Accept: a/b" example.com',
  "curl -H 'authorization: Basic «dXNlcjpwYXNz»' -H 'X-Api-Key: «abcdef»' example.com",
  "curl -H 'PRIVATE-TOKEN: «abcdefgh»' --oauth2-bearer «abcdef» example.com",
  "curl 'example.com?key=«0123456789abcdefghijk»&sig=«abcdefghij%2Fklmnopqrs%3D»&x=1' 'example.com?key=name'",
  "curl -H 'Authorization: «0a1b2c3d»' -H 'Cookie: «sid=abc; x=y»' example.com",
  "curl 'example.com?a=1&b=2' -su admin:«admin»",
  "curl --user 'me:«two words»' example.com",
  "tool -u me:«hunter» x",
  "curl 'example.com?access_token=«abc»&page=2'",
  'GH_TOKEN=«abc» PGPASSWORD=\'«two words»\' STRIPE_KEY="«a\\"b»" DB_PASS=«x» tool',
  "export AWS_SECRET_ACCESS_KEY=«ab/cd+ef»; tool",
  "tool --password «hunter» --api-key=«abc» --token '«a b»' --verbose",
  `curl -d '{"user": "me", "password": "«hunter»", "apiKey":"«abc»"}' example.com`,
  'curl -d "{\\"token\\":\\"«abc»\\"}" example.com',
  "cat <<E\npassword: «hunter2»\nsecret = '«abc»'\nE",
  "mysql -u root -p«hunter» app; mkdir -pv a",
  "mysql '-p«hunter»' app; curl '--user=me:«x»' example.com",
  "sshpass -p «hunter» ssh -p 22 host",
  "docker login -u me -p «hunter» && docker run -p 80:80 a",
  "redis-cli -a «hunter» ping",
  "gh secret set NAME --body '«a b»'",
  "echo «hunter» | docker login --password-stdin",
  "npm config set //example.com/:_authToken «abc»",
  "aws configure set aws_secret_access_key «abc»",
  "openssl rsa -passin pass:«hunter»",
  "TOKEN=«hunter2»; tool «hunter2»",
  "PGPASSWORD=«postgres» psql -U postgres",
  "TOKEN='«cut sho»",
  'GH_TOKEN=$(gh auth token) A_TOKEN="$B" tool --token "${TOKEN:-none}" --password $P',
  'curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS" https://me:${PASS}@example.com',
  'grep "TOKEN=" .env; echo "done"',
  "grep -n 'BEGIN PRIVATE KEY' a; git commit -m 'auth: refresh the token before it expires'",
  "docker run -u 1000:1000 -u node:node -p 80:80 a; date -u +%H:%M; git push -u origin a:b",
  "tool --max-tokens 100 --token-file a --no-password x --password-stdin; PWD=/a KEY=b cd",
  "curl http://localhost:3000/@me; git clone ssh://git@example.com:22/a",
  "function f(token: string) { return token == other || g(token=token, secret=read()); }",
  "GOOGLE_APPLICATION_CREDENTIALS=/etc/app/key.json npm_config_cache=a git show 0123456789abcdef0123456789abcdef01234567",
])("%j", (marked) => {
  const expected = marked.replace(/«[^»]*»/g, "***");
  expect(mask(marked.replace(/[«»]/g, "")).text).toBe(expected);
  expect(mask(expected).text).toBe(expected);
});

test("a secret of the command is masked where a message or a reason has it without its name", () => {
  const entry = { kind: "waived", command: "PASSWORD=swordfish; tool $PASSWORD", message: "`tool swordfish`" };
  expect(entryMasker()({ ...entry, reason: "swordfish is right" })).toEqual({
    kind: "waived",
    command: "PASSWORD=***; tool $PASSWORD",
    message: "`tool ***`",
    reason: "*** is right",
  });
});

test("offsets follow the text", () => {
  const source = "A_TOKEN=abcdefgh B_TOKEN=a tool x";
  const { text, offsetOf } = mask(source);
  expect(text.slice(offsetOf(source.indexOf("B_")), offsetOf(source.indexOf(" x")))).toBe("B_TOKEN=*** tool");
});
