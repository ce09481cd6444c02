apiVersion: v2
name: copier
description: Copies shared ConfigMaps and Secrets to an edge cluster
version: 0.1.0
