<?php

// What read.php and push.php share. Drush gets this on standard input, after a line that sets $request.

use Drupal\Component\Serialization\Yaml;
use Drupal\Core\Entity\ContentEntityInterface;

$entity_types = \Drupal::entityTypeManager();
if (!$entity_types->hasDefinition('ai_context_item') && !\Drupal::service('config.storage')->exists('ai_context.settings')) {
  throw new \RuntimeException('The ai_context module is not installed on this site.');
}
// In the alpha release the items are config objects.
$storage = $entity_types->hasDefinition('ai_context_item') ? $entity_types->getStorage('ai_context_item') : NULL;

// The mark sets our lines apart from whatever else PHP, Drush or SSH print.
$emit = function (array $message): void {
  echo "\nSCOPEWISE ", json_encode($message, JSON_THROW_ON_ERROR), "\n";
};

// The stored config, without the overrides of settings.php, which may be secrets.
$describe_config = function (string $name): array {
  $data = \Drupal::service('config.storage')->read($name) ?: [];
  if (!str_starts_with($name, 'ai_context.')) {
    $data = array_intersect_key($data, array_flip(['label', 'default_langcode', 'page', 'url', 'is_admin', 'permissions']));
  }
  $yaml = Yaml::encode($data);
  return ['kind' => 'config', 'name' => $name, 'yaml' => $yaml, 'hash' => sha1($yaml)];
};

$field_values = function (ContentEntityInterface $entity, array $names): array {
  $values = [];
  foreach (array_filter($names, [$entity, 'hasField']) as $name) {
    $values[$name] = array_values(array_filter($entity->get($name)->getValue()));
  }
  return $values;
};

// An item in the layout of Drupal's content export, but with its scope.
$describe_item = function (ContentEntityInterface $item) use ($storage, $field_values): array {
  $translations = [];
  foreach (array_keys($item->getTranslationLanguages()) as $language) {
    $translations[$language] = $field_values($item->getTranslation($language), ['status', 'label', 'description', 'purpose', 'content', 'moderation_state']);
  }
  $language = $item->getUntranslated()->language()->getId();
  $original = $translations[$language] + $field_values($item, ['subcontext_type', 'inherit_parent_scope', 'priority', 'is_global', 'scope', 'entity_items', 'target_entities']);
  unset($translations[$language]);
  if ($item->hasField('parent') && $item->get('parent')->target_id) {
    $original['parent'] = [['entity' => $item->get('parent')->entity?->uuid()]];
  }
  $document = ['_meta' => ['uuid' => $item->uuid(), 'default_langcode' => $language], 'default' => $original, 'translations' => (object) $translations];
  $latest = $item->getEntityType()->isRevisionable() ? $storage->getLatestRevisionId($item->id()) : NULL;
  return [
    'kind' => 'item',
    'id' => (string) $item->id(),
    'document' => $document,
    'hash' => sha1(json_encode([$document, (string) $latest], JSON_THROW_ON_ERROR)),
    'hasPendingDraft' => $latest != $item->getRevisionId(),
  ];
};
