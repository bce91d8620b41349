<?php

// Gives the stand-in module, which has just been installed, three languages, a workflow and two accounts.

foreach (['fr', 'de'] as $code) {
  \Drupal::languageManager()->getLanguage($code) ?? \Drupal\language\Entity\ConfigurableLanguage::createFromLangcode($code)->save();
}
\Drupal::service('content_translation.manager')->setEnabled('ai_context_item', 'ai_context_item', TRUE);

// These are the transitions of core's editorial workflow. None leads from a draft to the archive.
$workflow = \Drupal\workflows\Entity\Workflow::create(['id' => 'scopewise_test', 'label' => 'Test', 'type' => 'content_moderation']);
$type = $workflow->getTypePlugin();
$type->addState('archived', 'Archived');
$type->setConfiguration(array_replace_recursive($type->getConfiguration(), ['states' => ['archived' => ['published' => FALSE, 'default_revision' => TRUE]]]));
$type->addTransition('archive', 'Archive', ['published'], 'archived');
$type->addTransition('archived_draft', 'Restore to draft', ['archived'], 'draft');
$type->addTransition('archived_published', 'Restore', ['archived'], 'published');
$type->addEntityTypeAndBundle('ai_context_item', 'ai_context_item');
$workflow->save();

\Drupal\user\Entity\Role::create(['id' => 'reader', 'label' => 'Reader', 'permissions' => ['access published ai context']])->save();
\Drupal\user\Entity\User::create(['name' => 'reader', 'pass' => $given['password'], 'status' => 1, 'roles' => ['reader']])->save();
\Drupal\user\Entity\User::create(['name' => 'editor', 'status' => 1])->save();
