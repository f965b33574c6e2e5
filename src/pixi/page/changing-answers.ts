/**
 * Questions whose answer may change, such as where an element is. A question that the recording never met is put to the
 * machine every time, and each change is kept with its moment: the tick, and how often it had been asked in that tick. One
 * that the recording met gets the answer of that moment. So a question should hold all that the page did to decide its
 * answer: an edit which changes that then asks a new question, and is not told an old answer.
 */
import type { Json } from "../../values/internal.ts";
import type { Page } from "./page.ts";

interface Question {
  /** Those of the recording that are still to come, the latest first. Undefined if the recording never asked. */
  readonly changes: { tick: number; nth: number }[] | undefined;
  answer?: Json;
  tick: number;
  nth: number;
}

const pages = new WeakMap<Page, Map<string, Question>>();

export function askNow<T extends Json>(page: Page, text: string, askMachine: () => T): T {
  const questions = pages.get(page) ?? recordedQuestions(page);
  const question = questions.get(text);
  if (!question) {
    const answer = page.ask(text, askMachine);
    questions.set(text, { changes: undefined, answer, tick: page.tick, nth: 1 });
    return answer;
  }
  question.nth = question.tick === page.tick ? question.nth + 1 : 1;
  question.tick = page.tick;
  const { changes, tick, nth } = question;
  const keyAt = (moment: { tick: number; nth: number }): string => `${text} @${moment.tick}.${moment.nth}`;
  if (changes) {
    if (question.answer === undefined) question.answer = page.ask(text, askMachine);
    const isDue = (change: { tick: number; nth: number }): boolean => (change.tick - tick || change.nth - nth) <= 0;
    for (let next = changes.at(-1); next && isDue(next); next = changes.at(-1)) {
      question.answer = page.ask(keyAt(next), askMachine);
      changes.pop();
    }
  } else {
    const answer = askMachine();
    if (JSON.stringify(answer) !== JSON.stringify(question.answer))
      question.answer = page.ask(keyAt(question), () => answer);
  }
  return question.answer as T;
}

function recordedQuestions(page: Page): Map<string, Question> {
  const questions = new Map<string, Question>();
  const texts = Object.keys(page.start.setting.answers);
  for (const text of texts) questions.set(text, { changes: [], tick: 0, nth: 0 });
  for (const text of texts) {
    const [, asked, tick, nth] = /^(.*) @(\d+)\.(\d+)$/s.exec(text) ?? [];
    questions.get(asked)?.changes?.push({ tick: Number(tick), nth: Number(nth) });
  }
  for (const { changes } of questions.values()) changes?.sort((a, b) => b.tick - a.tick || b.nth - a.nth);
  pages.set(page, questions);
  return questions;
}
