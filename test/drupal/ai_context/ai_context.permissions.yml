access published ai context:
  title: Access published AI context
administer ai context:
  title: Administer AI context
