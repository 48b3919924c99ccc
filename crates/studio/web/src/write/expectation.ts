// Tells from the start of a sentence what sort of word comes next. It is only a guess, made without the server.

import type { NamesAtHand, Vocabulary } from "../protocol";

/** The last three are the forms of a verb. */
export type Expected = "name" | "thing" | "base" | "present" | "gerund";

/** `typed` is as much of the word as there is, and `before` is the line up to that. */
export function expectation(
  before: string,
  typed: string,
  known: Vocabulary,
  { people }: NamesAtHand,
): Expected | undefined {
  if (/^\p{Lu}/u.test(typed)) return "name";
  const sentence = before.split(/[.!?;([]/).at(-1) ?? "";
  // An adverb may come between a subject and its verb.
  const words = (sentence.match(/[\p{L}'’-]+|,/gu) ?? []).filter((word) => !/^\p{Ll}{3,}ly$/u.test(word));
  const isAmong = (list: string[], word = "") => list.includes(word.toLowerCase());
  const nameParts = people.flatMap(({ name }) => name.toLowerCase().split(" "));
  const isSubject = (word = "") =>
    isAmong([...known.singularSubjects, ...known.pluralSubjects, ...nameParts], word) ||
    (/^\p{Lu}/u.test(word) && !isAmong([...known.articles, ...known.joints], word));
  const isJoint = (word = "") => word === "," || isAmong(known.joints, word);

  const last = words.at(-1);
  if (last === undefined) return /\(\s*$/.test(before) ? "present" : typed ? undefined : "name";
  if (isAmong(known.being, last)) return "gerund";
  if (/['’]s$/.test(last) || (isAmong(known.articles, last) && !isAmong(known.pluralSubjects, last))) return "thing";
  if (!isSubject(last) && !isJoint(last)) return typed ? undefined : "name";

  // After a name it is the subject that has just been given; after "and", the one that opened the sentence.
  const isOfSubject = (word: string) => isSubject(word) || isJoint(word);
  const start = isJoint(last) ? 0 : words.findLastIndex((word) => !isOfSubject(word)) + 1;
  const run = words.slice(start);
  // A name straight after a verb or a preposition is its object.
  if (start > 0 && !run.some(isJoint) && !isAmong([...known.singularSubjects, ...known.pluralSubjects], last))
    return undefined;
  const end = run.findIndex((word) => !isOfSubject(word));
  const subject = (end < 0 ? run : run.slice(0, end)).slice(start > 0 ? run.findIndex(isJoint) + 1 : 0);
  const isSeveral = subject.some(
    (word, at) => isJoint(word) && isSubject(subject[at - 1]) && isSubject(subject[at + 1]),
  );
  return isSeveral || subject.some((word) => isAmong(known.pluralSubjects, word)) ? "base" : "present";
}
