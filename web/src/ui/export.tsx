// The ways in which text leaves the page.
import { Check, Copy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./controls";
import { Dialog } from "./overlays";

/** Copies text, and reports whether the browser allowed it. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Shows text to copy by hand, for when the clipboard is denied. */
export function CopyByHand({ text, onClose }: { text: string; onClose: () => void }) {
  return (
    <Dialog title="Copy this text" onClose={onClose}>
      <p>The browser did not allow copying. The text is selected, so you can copy it from here.</p>
      <textarea
        class="field"
        aria-label="Text to copy"
        rows={12}
        readOnly
        autofocus
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </Dialog>
  );
}

export function CopyButton({ text, ...button }: ButtonProps & { text: string }) {
  const [result, setResult] = useState<"copied" | "denied">();
  useEffect(() => {
    if (result !== "copied") return;
    const timer = setTimeout(() => setResult(undefined), 1500);
    return () => clearTimeout(timer);
  }, [result]);
  return (
    <>
      <Button
        icon={result === "copied" ? Check : Copy}
        onClick={async () => setResult((await copyText(text)) ? "copied" : "denied")}
        {...button}
      />
      <span class="visually-hidden" aria-live="polite">
        {result === "copied" && "Copied"}
      </span>
      {result === "denied" && <CopyByHand text={text} onClose={() => setResult(undefined)} />}
    </>
  );
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name.slice(name.lastIndexOf("/") + 1);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
