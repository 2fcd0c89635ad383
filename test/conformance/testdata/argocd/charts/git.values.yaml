image:
  repository: registry.example.com/git
ratio: 0.5
extra: {}
