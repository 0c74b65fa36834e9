// What the visitor has done in each lesson, kept in this browser.
import type { File } from "../analyzer/types";

export interface Progress {
  /** The choice that they predicted, counted from 1. */
  prediction?: number;
  /** The source, once they have changed it. */
  files?: File[];
  done?: boolean;
}

const keyOf = (lesson: string) => `pyxlens.tour.${lesson}`;
/** Stands in for storage that is denied or full, for as long as the page lasts. */
const unsaved = new Map<string, Progress>();

export function progressOf(lesson: string): Progress {
  try {
    return unsaved.get(lesson) ?? { ...JSON.parse(localStorage.getItem(keyOf(lesson)) ?? "{}") };
  } catch {
    return {};
  }
}

export function record(lesson: string, change: Progress): void {
  const progress = { ...progressOf(lesson), ...change };
  try {
    localStorage.setItem(keyOf(lesson), JSON.stringify(progress));
    unsaved.delete(lesson);
  } catch {
    unsaved.set(lesson, progress);
  }
}

/** Ticks the page's links to finished lessons, and returns the links to the others. */
export function tickLessons(): HTMLAnchorElement[] {
  return [...document.querySelectorAll<HTMLAnchorElement>("a[data-lesson]")].filter(
    (link) => !link.classList.toggle("done", progressOf(link.dataset.lesson ?? "").done === true),
  );
}
