SUBDIRS = . cli
