<?php

// Prints the config objects that $request['config'] names, all items, and the terms and entities that these name.

$named = ['taxonomy_term' => $request['terms']];
$note_names = function (array $scope) use (&$named): void {
  foreach ($scope as $id => $values) {
    foreach (array_filter((array) $values, 'is_scalar') as $value) {
      if (in_array($id, ['tag', 'taxonomy'], TRUE)) {
        $named['taxonomy_term'][] = $value;
      }
      elseif (in_array($id, ['entity_item', 'target_entity'], TRUE) && str_contains($value, ':')) {
        [$type, $entity] = explode(':', $value, 2);
        $named[$type][] = $entity;
      }
    }
  }
};

// This is read first: if a push commits meanwhile, we must not report it as saved and yet show the values from before it.
$last_push = $receipts->get('last_push');

foreach ($request['config'] as $known) {
  $overridden = array_filter(array_keys($GLOBALS['config'] ?? []), fn ($name) => str_starts_with($name, $known));
  $names = str_ends_with($known, '.') ? [...\Drupal::service('config.storage')->listAll($known), ...$overridden] : [$known];
  foreach (array_filter(array_unique($names), $has_config) as $name) {
    $emit($describe_config($name));
    $data = \Drupal::config($name)->get();
    foreach (str_starts_with($name, 'ai_context.') ? $data['agents'] ?? $data['consumers'] ?? [] : [] as $row) {
      $note_names($row['scope_subscriptions'] ?? []);
    }
  }
}

$ids = $storage ? $storage->getQuery()->accessCheck(FALSE)->sort($storage->getEntityType()->getKey('id'))->execute() : [];
foreach (array_chunk(array_unique($ids), 200) as $page) {
  foreach ($storage->loadMultiple($page) as $item) {
    $emit($message = $describe_item($item));
    $fields = $message['document']['default'];
    foreach ($fields['scope'] ?? [] as $value) {
      $note_names(isset($value['scope_id']) ? [$value['scope_id'] => $value['value']] : $value);
    }
    foreach ($fields['entity_items'] ?? $fields['target_entities'] ?? [] as $target) {
      $note_names(['entity_item' => $target['target_type'] . ':' . $target['target_id']]);
    }
  }
  // Drupal would otherwise keep every loaded item in memory.
  \Drupal::service('entity.memory_cache')->deleteAll();
}

foreach (array_filter($named, [$entity_types, 'hasDefinition'], ARRAY_FILTER_USE_KEY) as $type => $values) {
  $targets = $entity_types->getStorage($type);
  foreach (array_chunk(array_unique(array_map('strval', $values)), 200) as $page) {
    $uuids = array_filter($page, [\Drupal\Component\Uuid\Uuid::class, 'isValid']);
    $found = $targets->loadMultiple(array_diff($page, $uuids)) + ($uuids ? $targets->loadByProperties(['uuid' => $uuids]) : []);
    foreach ($found as $entity) {
      $emit(['kind' => 'entity', 'type' => $type, 'id' => (string) $entity->id(), 'uuid' => $entity->uuid(), 'label' => (string) $entity->label()]);
    }
  }
}

$users = $entity_types->getStorage('user');
$accounts = isset($request['account']) ? $users->loadByProperties(['name' => $request['account']]) + $users->loadMultiple([1]) : [];

$emit([
  'kind' => 'schema',
  'fields' => $storage ? array_keys(\Drupal::service('entity_field.manager')->getFieldStorageDefinitions('ai_context_item')) : [],
  'languages' => array_keys(\Drupal::languageManager()->getLanguages(\Drupal\Core\Language\LanguageInterface::STATE_ALL)),
  'lastPush' => $last_push,
  'accounts' => array_values(array_map(fn ($user) => ['id' => (string) $user->id(), 'name' => $user->getAccountName()], $accounts)),
]);
$emit(['kind' => 'end']);
