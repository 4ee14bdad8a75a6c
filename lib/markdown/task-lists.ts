import type { MarkdownIt, StateCore, Token } from "markdown-it";

const TASK_MARK: RegExp = /^\[([ xX])\] +/;
const MAX_NAME_LENGTH: number = 200;

export function taskLists(md: MarkdownIt): void {
  md.core.ruler.push("task_lists", (state: StateCore): void => {
    for (const [index, token] of state.tokens.entries()) {
      if (token.type !== "list_item_open" || state.tokens[index + 1]?.type !== "paragraph_open") continue;
      const inline: Token | undefined = state.tokens[index + 2];
      if (inline) markTask(state, token, inline);
    }
  });
}

function markTask(state: StateCore, item: Token, { content, children }: Token): void {
  const mark: RegExpExecArray | null = TASK_MARK.exec(content);
  const first: Token | undefined = children?.[0];
  if (!mark || !children || first?.type !== "text" || !first.content.startsWith(mark[0])) return;
  first.content = first.content.slice(mark[0].length);

  const name: string = children.map((child: Token): string => (child.tag === "br" ? " " : child.content)).join("");
  const checkbox: Token = new state.Token("checkbox", "input", 0);
  checkbox.attrSet("type", "checkbox");
  checkbox.attrSet("disabled", "");
  if (mark[1] !== " ") checkbox.attrSet("checked", "");
  checkbox.attrSet("aria-label", name.slice(0, MAX_NAME_LENGTH).trim() || "Task");
  first.content = ` ${first.content}`;
  children.unshift(checkbox);
  item.attrSet("class", "task");
}
