/**
 * The hex SHA-256 of every input stamped before `at`, each written as "STAMP ACTION\n".
 * @param {import("../../engine/index.js").Input[]} inputs
 * @param {number} at
 */
export async function paceHash(inputs, at) {
  const lines = inputs.filter(([stamp]) => stamp < at).map((input) => `${input.join(" ")}\n`);
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(lines.join("")));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
