<?php

namespace Drupal\ai_context;

use Drupal\Core\Access\AccessResult;
use Drupal\Core\Access\AccessResultInterface;
use Drupal\Core\Entity\EntityAccessControlHandler;
use Drupal\Core\Entity\EntityInterface;
use Drupal\Core\Session\AccountInterface;

/** A reader sees the published translations, and an administrator sees all. */
class ItemAccess extends EntityAccessControlHandler {

  protected function checkAccess(EntityInterface $entity, $operation, AccountInterface $account): AccessResultInterface {
    $may_read = $operation === 'view' && $entity->isPublished() && $account->hasPermission('access published ai context');
    return AccessResult::allowedIf($may_read)
      ->cachePerPermissions()
      ->addCacheableDependency($entity)
      ->orIf(parent::checkAccess($entity, $operation, $account));
  }

}
