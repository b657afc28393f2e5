"""The topic models. Each is a frozen class of settings whose `fit` returns a `TopicFit`."""
