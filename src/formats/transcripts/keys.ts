// A service's SDKs spell one field as start_time, startTime or StartTime.

export type Fields = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const MAX_REMEMBERED = 1000;
const remembered = new Map<string, string>();

/** A key without its case and its separators. */
export function plainKey(key: string): string {
  const plain = remembered.get(key) ?? key.toLowerCase().replace(/[_-]/g, "");
  if (remembered.size < MAX_REMEMBERED) remembered.set(key, plain);
  return plain;
}

/** An object's field, however it is spelled. */
export function fieldOf(value: unknown, key: string): unknown {
  if (!isObject(value)) return undefined;
  if (Object.hasOwn(value, key)) return value[key];
  const plain = plainKey(key);
  for (const own in value) if (plainKey(own) === plain) return value[own];
  return undefined;
}

/** The first of some fields that has a value. */
export function firstField(value: unknown, keys: readonly string[]): unknown {
  for (const key of keys) {
    const found = fieldOf(value, key);
    if (found != null) return found;
  }
  return undefined;
}

/** Whether a dotted path leads to a value. Arrays on the way are searched. */
export function has(value: unknown, path: string): boolean {
  const follow = (node: unknown, keys: readonly string[], depth: number): boolean => {
    if (keys.length === 0) return node !== undefined;
    if (Array.isArray(node)) return depth < 2 && node.some((item) => follow(item, keys, depth + 1));
    return follow(fieldOf(node, keys[0]), keys.slice(1), 0);
  };
  return !Array.isArray(value) && follow(value, path.split("."), 0);
}

/** Whether any of some paths, parted by spaces, leads to a value. */
export const hasAny = (value: unknown, paths: string): boolean => paths.split(" ").some((path) => has(value, path));

const KIND_KEYS = ["type", "message_type", "message", "event", "action"];

/** What a live message says that it is, or "". */
export function kindOf(message: unknown): string {
  const kinds = KIND_KEYS.map((key) => fieldOf(message, key));
  return kinds.find((kind): kind is string => typeof kind === "string" && /^[\w.:-]{1,80}$/.test(kind)) ?? "";
}
