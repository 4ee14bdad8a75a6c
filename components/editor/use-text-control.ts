import { type ChangeEvent, type RefObject, useEffect, useEffectEvent, useRef } from "react";

type Control = HTMLInputElement | HTMLTextAreaElement;

interface ControlProps<Element> {
  ref: RefObject<Element | null>;
  onChange(event: ChangeEvent<Element>): void;
}

/**
 * Ties a text field to state without making it a controlled one. React would copy a pasted megabyte
 * into the DOM on every key, and wipe what was typed before the page came alive.
 */
export function useTextControl<Element extends Control>(
  value: string,
  onChange: (value: string) => void,
): ControlProps<Element> {
  const ref = useRef<Element>(null);
  const shown = useRef("");
  const report = (text: string): void => {
    shown.current = text;
    onChange(text);
  };
  const reportEarlyTyping = useEffectEvent(() => ref.current?.value && report(ref.current.value));
  const lastValue = useRef("");

  useEffect(() => {
    reportEarlyTyping();
  }, []);

  useEffect(() => {
    if (ref.current && value !== lastValue.current && value !== shown.current) {
      ref.current.value = value;
      shown.current = value;
    }
    lastValue.current = value;
  }, [value]);

  return { ref, onChange: (event) => report(event.target.value) };
}
