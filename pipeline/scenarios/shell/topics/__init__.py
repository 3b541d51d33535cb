"""One module for each topic. The suite takes the TOPIC of every module here."""
