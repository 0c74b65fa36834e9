import { useLayoutEffect, useState } from "preact/hooks";

interface Source<T> {
  get(): T;
  subscribe(listener: () => void): () => void;
}

/** A store's value, or the part that `select` picks. The component repaints when that changes. */
export function useStore<T, Part = T>(
  source: Source<T>,
  select: (value: T) => Part = (value) => value as unknown as Part,
): Part {
  const [, repaint] = useState(0);
  const part = select(source.get());
  useLayoutEffect(() => {
    const check = () => {
      if (!Object.is(select(source.get()), part)) repaint((count) => count + 1);
    };
    check();
    return source.subscribe(check);
  });
  return part;
}

/** A value that can be watched, for what is not worth sharing in a link. */
export class Cell<T> implements Source<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  get(): T {
    return this.value;
  }

  set(value: T): void {
    if (Object.is(value, this.value)) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
