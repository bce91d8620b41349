<?php

namespace Drupal\ai_context\Plugin\Field\FieldType;

use Drupal\Core\Field\Attribute\FieldType;
use Drupal\Core\Field\FieldItemBase;
use Drupal\Core\Field\FieldStorageDefinitionInterface;
use Drupal\Core\StringTranslation\TranslatableMarkup;
use Drupal\Core\TypedData\DataDefinition;

/** One value of an item in one scope. */
#[FieldType(id: 'ai_context_scope_row', label: new TranslatableMarkup('Scope row'), no_ui: TRUE)]
class ScopeRow extends FieldItemBase {

  public static function propertyDefinitions(FieldStorageDefinitionInterface $field_definition): array {
    return ['scope_id' => DataDefinition::create('string'), 'value' => DataDefinition::create('string')];
  }

  public static function schema(FieldStorageDefinitionInterface $field_definition): array {
    $column = ['type' => 'varchar', 'length' => 255];
    return ['columns' => ['scope_id' => $column, 'value' => $column]];
  }

}
