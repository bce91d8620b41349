name: Stand-in for the Context Control Center
description: Only the entity type of ai_context, for the tests of Scopewise. It is not the real module.
type: module
package: Scopewise stand-in
core_version_requirement: ^11
dependencies:
  - drupal:basic_auth
  - drupal:content_moderation
  - drupal:content_translation
  - drupal:jsonapi
