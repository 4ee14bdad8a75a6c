import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Choice } from "@/components/ui/field";
import { withStorage } from "@/components/ui/with-storage";

const OFF = "icebox-single-keys-off";

export function areSingleKeysOn(): boolean {
  return !withStorage((storage) => storage.getItem(OFF));
}

const GROUPS: Record<string, [keys: string, deed: string][]> = {
  Anywhere: [
    ["?", "Show this sheet"],
    ["/", "Search (also s)"],
    ["c", "New issue"],
    ["g i", "Go to issues"],
    ["g n", "Go to notifications"],
    ["g t", "Go to triage"],
    ["g o", "Go to the overview"],
  ],
  "In a list": [
    ["j", "Next issue"],
    ["k", "Previous issue"],
    ["o", "Open it (also Enter)"],
    ["x", "Select it"],
    ["l", "Filter by label, or label the selected"],
    ["a", "The same for the assignee"],
    ["m", "The same for the milestone"],
    ["u", "Filter by author"],
  ],
  "On an issue": [
    ["l", "Edit labels"],
    ["a", "Edit assignees"],
    ["m", "Set the milestone"],
    ["e", "Edit the report"],
    ["r", "Reply, quoting the selected text"],
    ["Ctrl Enter", "Send"],
    ["Ctrl Shift P", "Preview"],
  ],
  "In triage": [
    ["1", "Confirm"],
    ["2", "Duplicate of the suggested match"],
    ["3", "Ask for what is missing"],
    ["4", "Close"],
    ["j", "Next issue (k for the one before)"],
    ["o", "Open it"],
  ],
};

export function ShortcutHelp({ onClose }: { onClose(): void }): ReactNode {
  const [isOn, setOn] = useState(areSingleKeysOn);
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className="mb-5 grid gap-x-10 gap-y-5 sm:grid-cols-2">
        {Object.entries(GROUPS).map(([name, shortcuts]) => (
          <section key={name}>
            <h3 className="mb-1 font-medium text-muted text-xs">{name}</h3>
            <dl>
              {shortcuts.map(([keys, deed]) => (
                <div key={keys} className="flex items-center justify-between gap-3 py-1">
                  <dt>{deed}</dt>
                  <dd className="flex gap-1">
                    {keys.split(" ").map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <Choice
        type="checkbox"
        label="Use single-key shortcuts"
        hint="Turn them off if they get in the way of a screen reader. This sheet stays in your account's menu."
        checked={isOn}
        onChange={({ target: { checked } }) => {
          withStorage((storage) => (checked ? storage.removeItem(OFF) : storage.setItem(OFF, "1")));
          setOn(checked);
        }}
      />
    </Dialog>
  );
}
