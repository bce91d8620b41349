/** How a Drush command ended that did not finish our script. */
interface Ending {
  exitCode: number | null;
  /** Our script printed something, so it did arrive and start. */
  hasAnswered: boolean;
  /** The end of the command's other output. */
  said: string;
}

const NO_INPUT =
  'ran nothing of our script, which is sent on standard input. A Drush alias for kubectl does not pass that on, nor does "docker exec" without -i. Give a command that does, such as "kubectl exec -i deploy/drupal -- drush".';

const NO_SITE =
  'could not start Drupal: it cannot reach the site\'s database, or finds no installed site. Check that "status" with the same command says "Database: Connected".';

/** Says why a command failed, as the rest of a sentence that starts with the command's name. */
export function explainFailure({ exitCode, hasAnswered, said }: Ending): string {
  const text = said.replace(/\s+/g, ' ').trim();
  // Drush runs an empty script without complaint.
  if (exitCode === 0 && !hasAnswered) return text ? `${NO_INPUT} It said: ${text}` : NO_INPUT;
  // Drush runs a script even if Drupal could not start, and the first call of Drupal's then fails with these words.
  if (text.includes('$container is not initialized')) return NO_SITE;
  return `${exitCode === 0 ? 'stopped before the end' : 'failed'}: ${text || 'it gave no reason.'}`;
}
