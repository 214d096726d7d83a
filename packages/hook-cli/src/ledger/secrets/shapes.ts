// Secrets that show by their own form, or by the text around them. Each pattern starts at a fixed text or at the start
// of a word, and repeats nothing that could match in two ways, which keeps the time linear.
import type { Span } from "@foreshell/lexer";

/** What each pattern's last group captures is the secret, and it ends the match. */
function patterns(): RegExp[] {
  return [
    // A token with its issuer's prefix: `ghp_…`, `xoxb-…`, `sk_live_…`.
    /(?<![\w-])((?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-\d|[sr]k_(?:live|test)_|whsec_)[\w-]{6,})/g,
    /(?<![\w-])((?:sk-ant-|sk-proj-|pypi-Ag|dckr_pat_|do[opr]_v1_|shpat_|lin_api_|ya29\.|hvs\.)[\w-]{8,})/g,
    // These prefixes start ordinary names too, such as `npm_config_cache`.
    /(?<![\w-])((?:sk-|npm_|hf_|gsk_|xai-)[A-Za-z\d]{20}[\w-]*)/g,
    /(?<![\w-])((?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,})/g,
    // A JSON Web Token.
    /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]+(?:\.[\w-]*)?)/g,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr]){1,4}(?=[\w+/:-]{8})([^]*?)(?=-----END|$)/g,
    // `https://user:password@host`, or the same cut short by a message.
    /:\/\/[^\s/:'"]*:([^\s/'"]+)(?=@)/g,
    /:\/\/[^\s/:@'"]+:(?!\d*…)([^\s/@'"…]+)(?=…)/g,
    // `https://TOKEN@host`
    /:\/\/(\w{20,})(?=(?::[\w-]*)?@)/g,
    // A key or a signature in a query: `?key=…`, `&sig=…`. A short one is more likely the name of something.
    /[?&](?:key|sig|(?:x-amz-|x-goog-)?signature)=([\w%+/=-]{20,})/gi,
    /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]+)/g,
    // `Authorization: Basic …`, also as a key of an object. `Authorization: Bearer $TOKEN` has none.
    /authorization\\?["']?[:=] {0,4}\\?["']?(?:(?:bearer|basic|token|bot|apikey|digest|negotiate) {1,4})([^\s"'`\\]+)/gi,
    /authorization\\?["']?: {0,4}\\?["']?(?:[\w-]{1,20} )?(?=[^\s"'`\\]{0,40}[\d=])([^\s"'`\\]{6,})/gi,
    /\bBearer (?=[\w.~+/-]{0,40}\d)([\w.~+/=-]{8,})/g,
    /\bcookie: {0,4}([\w.-]{1,80}=[^\n"'`\\]+)/gi,
    // `-u user:password`, but not `-u 1000:1000` or `-u node:node`.
    /(?<!\S)(?:-u|--user|--proxy-user)[ =]["']?(?!\d+:)([\w.@-]{1,80}):(?!\1(?![^\s"'`])|\/)([^\s"'`;|]+)/g,
    // `openssl … -passin pass:…`
    /(?<!\S)-pass(?:in|out|word)? ["']?pass:([^\s"'`]+)/g,
    // `echo … | docker login --password-stdin`
    /\b(?:echo|printf) (?:-n |["']?%s["']? )?["']?([^\s"'`|]+)(?=["']? ?\|[^\n|;&]{0,200}(?:--password-stdin|--with-token|sudo -S|gh secret set))/g,
    /(?:--password-stdin|--with-token) {0,4}<<< {0,4}["']?([^\s"'`]+)/g,
  ];
}

/** By the program that takes them, the options that hold a secret. Elsewhere `-p` is a port, or makes parents. */
function programOptions(): { program: RegExp; option: RegExp }[] {
  return [
    {
      program: /\b(?:curl|https?|xh)(?= )/g,
      option:
        /\s["']?(?:-[A-Za-z]{0,8}[uUa] ?|--(?:user|proxy-user|auth)[ =])(?:'[^\s':/]*:([^']+)|"[^\s":/]*:([^"]+)|[^\s'":/]*:(?!\/)([^\s'"`]+))/g,
    },
    { program: /\bcurl(?= )/g, option: /\s(?:-b|--cookie) ["']?[\w.-]+=([^\s"'`]+)/g },
    { program: /\b(?:mysql|mariadb)[\w-]{0,10}(?= )/g, option: /\s["']?-p(?:'([^']+)|"([^"]+)|([^\s'"`]+))/g },
    { program: /\bsshpass(?= )/g, option: /^ -p ?(?:'([^']+)|"([^"]+)|([^\s'"`]+))/g },
    {
      program: /\b(?:(?:docker|podman|az|oc|registry) login|mongosh|mongodump|mongorestore)(?= )/g,
      option: /\s["']?-p[ =]?(?:'([^']+)|"([^"]+)|([^\s'"`]+))/g,
    },
    { program: /\bredis-cli(?= )/g, option: /\s-a (?:'([^']+)|"([^"]+)|([^\s'"`]+))/g },
    { program: /\bgh secret set(?= )/g, option: /\s(?:-b ?|--body[ =])(?:'([^']+)|"([^"]+)|([^\s'"`]+))/g },
  ];
}

function* matchesOf(pattern: RegExp, text: string, offset: number): Generator<Span> {
  for (const match of text.matchAll(pattern)) {
    const secret = match.findLast((group) => group !== undefined) ?? "";
    const end = offset + match.index + match[0].length;
    yield { start: end - secret.length, end };
  }
}

export function* shapedSecrets(text: string): Generator<Span> {
  for (const pattern of patterns()) yield* matchesOf(pattern, text, 0);
  // Up to the next operator or line break that is outside quotes.
  const restOfCommand = /(?:[^\n;|&'"\\]+|\\[^]|'[^']*'|"[^"]*"|['"]){0,1000}/y;
  for (const { program, option } of programOptions()) {
    while (program.test(text)) {
      const start = (restOfCommand.lastIndex = program.lastIndex);
      const words = restOfCommand.exec(text)?.[0] ?? "";
      yield* matchesOf(option, words, start);
      program.lastIndex += words.length;
    }
  }
}
