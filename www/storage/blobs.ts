// Safari's private tabs refuse to store a blob, but take its bytes.

export async function asBytes(value: unknown): Promise<unknown> {
  return value instanceof Blob ? value.arrayBuffer() : value;
}

export function asWritten<Value>(stored: Value | ArrayBuffer): Value {
  return (stored instanceof ArrayBuffer ? new Blob([stored]) : stored) as Value;
}
