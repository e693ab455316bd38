"""Ways into pyopt from the frameworks in which models are written."""
