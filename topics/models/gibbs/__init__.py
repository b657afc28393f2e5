"""The collapsed Gibbs sampler that LDA and HDP share."""
