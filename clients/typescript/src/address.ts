import { DeckfoldError } from "./errors.js";

export const DEFAULT_ADDRESS = "127.0.0.1:7470";
export const TLS = "tls://";

const ADDRESS = /^(tls:\/\/)?([a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])?(?::([0-9]{1,5}))?$/;

/** HOST:PORT with the defaults filled in, so that one server has one pinned key. */
export function canonicalAddress(address: string): string {
  const [whole = "", tls = "", name = "", port = "7470"] =
    ADDRESS.exec(address.trim().toLowerCase()) ?? [];
  const local = !name || (!tls && ["localhost", "0.0.0.0"].includes(name));
  const target = `${local ? "127.0.0.1" : name.replace(/\.+$/, "")}:${Number(port)}`;
  if (/^[0-9]*$/.test(whole) || !Number(port) || !URL.canParse(`http://${target}`)) {
    throw new DeckfoldError(
      "BAD_ADDRESS",
      `${JSON.stringify(address.slice(0, 80))} is no address. Give HOST:PORT, such as ${DEFAULT_ADDRESS}, or ${TLS}HOST:PORT.`,
    );
  }
  return tls + target;
}
