<?php

// Saves the items and config objects of $request in one transaction, and prints them as they then are.

$find = function (string $type, string $uuid) use ($entity_types) {
  $found = $entity_types->getStorage($type)->loadByProperties(['uuid' => $uuid]);
  return reset($found) ?: NULL;
};
$id_of = fn (string $type, string $uuid) => ($find($type, $uuid) ?? throw new \RuntimeException("The site has no $type $uuid."))->id();

$set_fields = function ($item, array $fields) use ($id_of): void {
  foreach ($fields as $name => $values) {
    if ($name === 'moderation_state' && !$item->hasField($name)) {
      continue;
    }
    $properties = $item->getFieldDefinition($name)->getFieldStorageDefinition()->getPropertyNames();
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

// Content moderation records the state of one translation at a time, so each is a revision of its own.
$save_item = function (array $change) use ($storage, $find, $set_fields): void {
  $type = $storage->getEntityType();
  $shared = $change['shared'];
  foreach ($change['translations'] as ['language' => $language, 'fields' => $fields]) {
    $stored = $find('ai_context_item', $change['uuid']);
    $item = $stored
      ? $storage->loadUnchanged($stored->id())
      : $storage->create(['uuid' => $change['uuid'], 'langcode' => $language] + ($type->hasKey('bundle') ? [$type->getKey('bundle') => 'default'] : []));
    $translation = $item->hasTranslation($language) ? $item->getTranslation($language) : $item->addTranslation($language);
    $set_fields($translation, $shared + $fields);
    $shared = [];
    if ($type->isRevisionable()) {
      $translation->setNewRevision();
    }
    if ($translation instanceof \Drupal\Core\Entity\RevisionLogInterface) {
      $translation->setRevisionLogMessage('Pushed from Scopewise.')->setRevisionCreationTime(time());
    }
    $translation->save();
    if (!$translation->isDefaultRevision()) {
      throw new \RuntimeException("The site's workflow made the item {$change['uuid']} a pending draft.");
    }
  }
};

$transaction = \Drupal::database()->startTransaction();
try {
  foreach ($request['items'] as $change) {
    $item = $find('ai_context_item', $change['uuid']);
    if (($item ? $describe_item($item)['hash'] : NULL) !== $change['hash']) {
      throw new \RuntimeException("The item {$change['uuid']} changed on the site just now.");
    }
  }
  foreach ($request['config'] as $change) {
    $exists = \Drupal::service('config.storage')->exists($change['name']);
    if (($exists ? $describe_config($change['name'])['hash'] : NULL) !== $change['hash']) {
      throw new \RuntimeException("{$change['name']} changed on the site just now.");
    }
  }
  array_map($save_item, $request['items']);
  foreach ($request['config'] as $change) {
    $data = \Drupal\Component\Serialization\Yaml::decode($change['yaml']);
    // An agent names a new item by a placeholder, since it had no id until now.
    array_walk_recursive($data, function (&$value) use ($request, $id_of): void {
      if (is_string($value) && isset($request['placeholders'][$value])) {
        $value = (string) $id_of('ai_context_item', $request['placeholders'][$value]);
      }
    });
    \Drupal::configFactory()->getEditable($change['name'])->setData($data)->save();
  }
}
catch (\Throwable $error) {
  $transaction->rollBack();
  throw new \RuntimeException($error->getMessage() . ' Nothing was pushed.');
}
// Drupal commits when the transaction goes out of scope.
unset($transaction);

foreach ($request['items'] as $change) {
  $emit($describe_item($storage->loadUnchanged($find('ai_context_item', $change['uuid'])->id())));
}
foreach ($request['config'] as $change) {
  $emit($describe_config($change['name']));
}
$emit(['kind' => 'end']);
