// The everyday commands of openssl.
import { dropPrefix, knownPrefix } from "../../values/value.js";
import { NETWORK, read, readsOperands, UNKNOWN, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { startsUnknown } from "./urls.js";

const DIGESTS = "-md5, -sha1, -sha224, -sha256, -sha384, -sha512, -sha3-256, -sha3-512";
const CIPHERS = "-aes128, -aes256, -aes-128-cbc, -aes-256-cbc, -aes-256-ctr, -chacha20, -des3";
const PASSWORD_FILE = "file:";

/** A password may be given as `file:NAME`. */
function readsPasswords({ options }: CommandLine): Action[] {
  return ["-pass", "-passin", "-passout"]
    .flatMap((name) => options.all(name))
    .flatMap((source) => {
      if (knownPrefix(source).startsWith(PASSWORD_FILE)) return [read(dropPrefix(source, PASSWORD_FILE.length))];
      return startsUnknown(source) ? [read(source)] : [];
    });
}

function converter(flags: string, values: string, more: Program = {}): Program {
  return {
    flags: `${flags}, -noout, -text`,
    values: `${values}, -inform, -outform, -pass, -passin, -passout`,
    reads: "-in",
    writes: "-out",
    does: readsPasswords,
    ...more,
  };
}

function digest(): Program {
  return {
    flags: `${DIGESTS}, -binary, -hex, -c, -r`,
    values: "-hmac, -mac, -macopt, -sigopt",
    reads: "-sign, -verify, -prverify, -signature",
    writes: "-out",
    does: readsOperands,
  };
}

function cipher(): Program {
  return converter(
    `${CIPHERS}, -e, -d, -a, -A, -base64, -salt, -nosalt, -pbkdf2, -nopad, -p, -P`,
    "-k, -K, -iv, -S, -md, -iter",
    { reads: "-in, -kfile" },
  );
}

function key(): Program {
  return converter(`${CIPHERS}, -pubin, -pubout, -check, -modulus, -traditional`, "");
}

export function openssl(): Program {
  return {
    oneDash: true,
    subcommands: {
      version: () => ({ flags: "-a, -b, -d, -v", manner: { ignoresInput: true } }),
      rand: () => ({ flags: "-hex, -base64", writes: "-out", manner: { ignoresInput: true } }),
      dgst: digest,
      md5: digest,
      sha1: digest,
      sha256: digest,
      sha512: digest,
      enc: cipher,
      base64: cipher,
      rsa: key,
      ec: key,
      pkey: key,
      genrsa: () => converter(`${CIPHERS}, -traditional`, ""),
      genpkey: () => converter(`${CIPHERS}, -quiet`, "-algorithm, -pkeyopt"),
      ecparam: () => converter("-genkey, -list_curves", "-name"),
      req: () =>
        converter(
          `${DIGESTS}, -new, -x509, -nodes, -noenc, -batch, -verify, -subject, -pubkey`,
          "-newkey, -days, -subj, -addext, -extensions, -pkeyopt",
          {
            reads: "-in, -key, -config",
            writes: "-out, -keyout",
            // A config can name the key's file, which is otherwise privkey.pem.
            does: (line) => {
              const makesKey = line.options.has("-new", "-newkey", "-x509") && !line.options.has("-key", "-keyout");
              return [...readsPasswords(line), ...(makesKey ? [UNKNOWN] : [])];
            },
          },
        ),
      x509: () =>
        converter(
          `${DIGESTS}, -req, -dates, -startdate, -enddate, -subject, -issuer, -serial, -fingerprint, -pubkey, -modulus,
            -hash, -purpose`,
          "-days, -ext, -extensions, -checkend, -nameopt, -set_serial",
          { reads: "-in, -key -signkey, -extfile" },
        ),
      verify: () => ({ flags: "-verbose", reads: "-CAfile, -untrusted", manner: { asks: true }, does: readsOperands }),
      s_client: () => ({
        flags: "-showcerts, -brief, -quiet, -status, -tls1_2, -tls1_3, -crlf, -ign_eof, -verify_return_error",
        values: "-connect, -servername, -starttls, -alpn, -cipher, -verify",
        reads: "-CAfile, -cert, -key",
        does: [NETWORK],
      }),
    },
  };
}
