<?php

// Saves the items and config objects of $request in one transaction, and prints them as they then are.

use Drupal\content_moderation\Plugin\Validation\Constraint\ModerationStateConstraint;

$find = function (string $type, string $uuid) use ($entity_types) {
  $found = $entity_types->getStorage($type)->loadByProperties(['uuid' => $uuid]);
  return reset($found) ?: NULL;
};
$id_of = fn (string $type, string $uuid) => ($find($type, $uuid) ?? throw new \DomainException("The site has no $type $uuid."))->id();

$set_fields = function ($item, array $fields) use ($id_of): void {
  foreach ($fields as $name => $values) {
    if (!$item->hasField($name) && (!$values || $name === 'moderation_state')) {
      continue;
    }
    $properties = $item->get($name)->getFieldDefinition()->getFieldStorageDefinition()->getPropertyNames();
    if ($name === 'scope' && !in_array('scope_id', $properties, TRUE)) {
      $map = [];
      foreach ($values as $row) {
        $map[$row['scope_id']][] = $row['value'];
      }
      $values = $map ? [$map] : [];
    }
    foreach ($values as &$value) {
      if (isset($value['entity'])) {
        $value['target_id'] = $id_of($value['target_type'] ?? 'ai_context_item', $value['entity']);
        unset($value['entity']);
      }
      if (in_array('format', $properties, TRUE)) {
        $value['format'] = $item->get($name)->format ?? 'plain_text';
      }
    }
    unset($value);
    $item->set($name, $values);
  }
};

$switcher = \Drupal::service('account_switcher');
$account = $entity_types->getStorage('user')->load($request['account']);
$administrator = $entity_types->getStorage('user')->load(1) ?? $account;

// A fault in a field that is not sent must not stop an unpublishing, so only a new translation is validated whole.
$validate = function ($translation, array $sent) use ($switcher, $administrator): void {
  // Some checks depend on permissions, and the account that gets the credit may have none.
  $switcher->switchTo($administrator);
  $violations = $translation->validate();
  $switcher->switchBack();
  if (!$translation->isNewTranslation()) {
    $violations->filterByFields(array_diff($violations->getFieldNames(), $sent));
  }
  foreach ($violations as $violation) {
    // A push copies the state as it is here, so the workflow's rules for an editor's transitions do not apply.
    $constraint = $violation->getConstraint();
    if ($constraint instanceof ModerationStateConstraint && in_array($violation->getMessageTemplate(), [$constraint->message, $constraint->invalidTransitionAccess], TRUE)) {
      continue;
    }
    $field = strtok($violation->getPropertyPath(), '.') ?: 'the item';
    $reason = \Drupal\Component\Render\PlainTextOutput::renderFromHtml($violation->getMessage());
    throw new \DomainException("$field ({$translation->language()->getId()}): " . ltrim($reason, ': '));
  }
};

// Content moderation records the state of one translation at a time, so each is a revision of its own.
$save_item = function (array $change) use ($request, $storage, $account, $find, $set_fields, $validate): void {
  $type = $storage->getEntityType();
  foreach ($change['revisions'] as ['language' => $language, 'fields' => $fields]) {
    $stored = $find('ai_context_item', $change['uuid']);
    $item = $stored
      ? $storage->loadUnchanged($stored->id())
      : $storage->create(['uuid' => $change['uuid'], 'langcode' => $language] + ($type->hasKey('bundle') ? [$type->getKey('bundle') => 'default'] : []));
    $translation = $item->hasTranslation($language) ? $item->getTranslation($language) : $item->addTranslation($language);
    $published = (bool) ($fields['status'][0]['value'] ?? $translation->get('status')->value);
    $set_fields($translation, $fields);
    if ($type->isRevisionable()) {
      $translation->setNewRevision();
    }
    if ($translation instanceof \Drupal\Core\Entity\RevisionLogInterface) {
      $translation->setRevisionLogMessage($request['log'])->setRevisionCreationTime(time())->setRevisionUserId($account->id());
    }
    $validate($translation, array_keys($fields));
    $translation->save();
    if (!$translation->isDefaultRevision()) {
      throw new \DomainException("The site's workflow would make the change in $language a pending draft.");
    }
    // On every save, content moderation sets the status from the state, even if the two did not agree before.
    if ($translation->get('status')->value != $published) {
      throw new \DomainException("The site's workflow would leave $language " . ($published ? 'unpublished.' : 'published.'));
    }
  }
};

$save_config = function (array $change) use ($request, $id_of): void {
  $data = \Drupal\Component\Serialization\Yaml::decode($change['yaml']);
  // An agent names a new item by a placeholder, since it had no id until now.
  array_walk_recursive($data, function (&$value) use ($request, $id_of): void {
    if (is_string($value) && isset($request['placeholders'][$value])) {
      $value = (string) $id_of('ai_context_item', $request['placeholders'][$value]);
    }
  });
  \Drupal::configFactory()->getEditable($change['name'])->setData($data)->save();
};

// Drupal makes the current account the owner of a new item or translation.
$switcher->switchTo($account);
$touched = [];
$invalid = [];
$transaction = \Drupal::database()->startTransaction();
try {
  if ($receipts->get('last_push') !== $request['lastPush']) {
    throw new \RuntimeException('Another push reached the site just now.');
  }
  $receipts->set('last_push', $request['id']);
  foreach ($request['items'] as $change) {
    $item = $find('ai_context_item', $change['uuid']);
    if (($item ? $describe_item($item)['hash'] : NULL) !== $change['hash']) {
      throw new \RuntimeException("The item {$change['uuid']} changed on the site just now.");
    }
  }
  foreach ($request['config'] as $change) {
    if (($has_config($change['name']) ? $describe_config($change['name'])['hash'] : NULL) !== $change['hash']) {
      throw new \RuntimeException("{$change['name']} changed on the site just now.");
    }
  }
  foreach ($request['items'] as $change) {
    try {
      $save_item($change);
    }
    catch (\DomainException | \InvalidArgumentException $error) {
      $invalid[] = ['uuid' => $change['uuid'], 'reason' => $error->getMessage()];
    }
    $touched[] = $find('ai_context_item', $change['uuid'])?->id();
  }
  if ($invalid) {
    throw new \RuntimeException('Drupal found items invalid.');
  }
  array_map($save_config, $request['config']);
}
catch (\Throwable $error) {
  $transaction->rollBack();
  // A cache outside the database, such as Redis, is not rolled back.
  $storage?->resetCache(array_filter($touched));
  \Drupal::cache('config')->deleteMultiple(array_column($request['config'], 'name'));
  $emit(['kind' => 'rolledBack', 'reason' => $error->getMessage(), 'invalid' => $invalid]);
  $emit(['kind' => 'end']);
  return;
}
// Drupal commits when the transaction goes out of scope.
unset($transaction);

foreach ($touched as $id) {
  $emit($describe_item($storage->loadUnchanged($id)));
}
foreach ($request['config'] as $change) {
  $emit($describe_config($change['name']));
}
$emit(['kind' => 'end']);
