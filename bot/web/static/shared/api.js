// Asking the server. A refusal throws an Error whose message is fit to show.

export async function ask(path, request) {
  let answer;
  try {
    answer = await (await fetch(path, request)).json();
  } catch {
    throw new Error("wordbot isn't answering. Start it again with: wordbot web");
  }
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

export function post(path, value = {}) {
  return ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) });
}
